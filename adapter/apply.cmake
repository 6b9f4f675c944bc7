# Puts maszyna-track into the simulator's source tree. MPL-2.0.
#
#     cmake -DSIMULATOR=path/to/maszyna -P apply.cmake
#
# It copies the folder track_adapter there, and adds the lines of the patch. The patch has no context,
# so any tool would apply it to any file. This script first checks each file by its hash, and changes
# nothing unless all are those of the patch's commit. Files keep their line endings.
cmake_minimum_required(VERSION 3.21)

if(NOT IS_DIRECTORY "${SIMULATOR}")
  message(FATAL_ERROR "Name the simulator's folder: cmake -DSIMULATOR=FOLDER -P ${CMAKE_CURRENT_LIST_FILE}")
endif()
file(REAL_PATH "${SIMULATOR}" simulator)
include("${CMAKE_CURRENT_LIST_DIR}/read_patch.cmake")
if(NOT PATCH)
  file(GLOB PATCH "${CMAKE_CURRENT_LIST_DIR}/*.patch")
endif()
read_patch("${PATCH}")

set(changed "")
set(refused "")
foreach(file IN LISTS patch_files)
  if(NOT EXISTS "${simulator}/${file}")
    string(APPEND refused "  ${file} is missing\n")
    continue()
  endif()
  # This leaves out the carriage returns.
  file(READ "${simulator}/${file}" text)
  string(SHA256 hash "${text}")
  if(hash STREQUAL "${patch_before_${file}}")
    text_to_lines("${text}" lines)
    # From the end, so that the numbers of the lines still hold.
    list(REVERSE patch_places_${file})
    foreach(place IN LISTS patch_places_${file})
      list(INSERT lines ${place} "${patch_lines_${file}_${place}}")
    endforeach()
    lines_to_text("${lines}" text)
    string(SHA256 hash "${text}")
    set(new_${file} "${text}")
    list(APPEND changed "${file}")
  endif()
  if(NOT hash STREQUAL "${patch_after_${file}}")
    string(APPEND refused "  ${file} differs\n")
  endif()
endforeach()

# The copy is the maintainers' to change, so one that differs is never written over.
file(GLOB sources RELATIVE "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/track_adapter/*")
foreach(file IN LISTS sources)
  if(EXISTS "${simulator}/${file}")
    file(READ "${CMAKE_CURRENT_LIST_DIR}/${file}" ours)
    file(READ "${simulator}/${file}" theirs)
    if(NOT ours STREQUAL theirs)
      string(APPEND refused "  ${file} is there already, and differs; move that folder away\n")
    endif()
  endif()
endforeach()

if(refused)
  cmake_path(GET PATCH STEM commit)
  message(FATAL_ERROR "Nothing was changed. The patch is for the unchanged files of commit ${commit}, "
                      "and in ${simulator}:\n${refused}"
                      "Apply it on a branch from that commit, and merge the branch.")
endif()

file(COPY "${CMAKE_CURRENT_LIST_DIR}/track_adapter" DESTINATION "${simulator}" NO_SOURCE_PERMISSIONS)

# On Windows, CMake may add the carriage returns by itself.
set(note "${simulator}/track_adapter/library.cmake")
file(WRITE "${note}" "\n")
file(SIZE "${note}" newline_bytes)
foreach(file IN LISTS changed)
  file(READ "${simulator}/${file}" start LIMIT 4096 HEX)
  if(start MATCHES "^(..)*0d0a" AND newline_bytes EQUAL 1)
    string(REPLACE "\n" "\r\n" new_${file} "${new_${file}}")
  endif()
  file(WRITE "${simulator}/${file}" "${new_${file}}")
endforeach()

# Installed, this script lies two folders below the top of the library's.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.." library)
cmake_path(IS_PREFIX simulator "${library}" is_inside)
if(is_inside)
  cmake_path(RELATIVE_PATH library BASE_DIRECTORY "${simulator}")
  file(WRITE "${note}" "cmake_path(APPEND PROJECT_SOURCE_DIR [==[${library}]==] OUTPUT_VARIABLE maszyna_track_hint)\n")
else()
  file(WRITE "${note}" "set(maszyna_track_hint [==[${library}]==])\n")
endif()

list(LENGTH changed count)
message(STATUS "Added to ${count} files. Now configure and build the simulator as usual.")
