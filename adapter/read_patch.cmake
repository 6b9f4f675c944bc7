# Reads a patch that only adds lines. MPL-2.0.

# In a CMake list, these four characters have a meaning. Control characters stand in for them there.
string(ASCII 1 mzt_semicolon)
string(ASCII 2 mzt_backslash)
string(ASCII 3 mzt_open)
string(ASCII 4 mzt_close)

# Each line keeps its line feed.
function(text_to_lines text result)
  string(REPLACE ";" "${mzt_semicolon}" text "${text}")
  string(REPLACE "\\" "${mzt_backslash}" text "${text}")
  string(REPLACE "[" "${mzt_open}" text "${text}")
  string(REPLACE "]" "${mzt_close}" text "${text}")
  string(REPLACE "\n" "\n;" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(lines_to_text text result)
  string(REPLACE ";" "" text "${text}")
  string(REPLACE "${mzt_semicolon}" ";" text "${text}")
  string(REPLACE "${mzt_backslash}" "\\" text "${text}")
  string(REPLACE "${mzt_open}" "[" text "${text}")
  string(REPLACE "${mzt_close}" "]" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Sets patch_files, and for each FILE of them:
#   patch_before_FILE, patch_after_FILE    its SHA-256 with line feeds alone
#   patch_places_FILE                      the lines after which something is added, in order
#   patch_lines_FILE_PLACE                 what is added there, for lines_to_text
macro(read_patch path)
  file(READ "${path}" patch_text)
  text_to_lines("${patch_text}" patch_text)
  set(patch_files "")
  foreach(patch_line IN LISTS patch_text)
    if(patch_line MATCHES "^sha256 ([^ ]+) ([0-9a-f]+) ([0-9a-f]+)\n")
      set(patch_file "${CMAKE_MATCH_1}")
      set(patch_place "")
      list(APPEND patch_files "${patch_file}")
      set(patch_before_${patch_file} "${CMAKE_MATCH_2}")
      set(patch_after_${patch_file} "${CMAKE_MATCH_3}")
    elseif(patch_line MATCHES "^@@ -([0-9]+),0 ")
      set(patch_place "${CMAKE_MATCH_1}")
      list(APPEND patch_places_${patch_file} ${patch_place})
    elseif(NOT patch_place STREQUAL "" AND patch_line MATCHES "^[+](.*)")
      string(APPEND patch_lines_${patch_file}_${patch_place} "${CMAKE_MATCH_1}")
    endif()
  endforeach()
endmacro()
