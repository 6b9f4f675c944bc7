# Every C file here is a test program: adding the file adds the test. It passes by returning 0.
#
# It may include the headers in support/, and finds the checkout at MZT_SOURCE_DIR. A file named dl_*.c is
# not linked to the library, so that it can load and unload MZT_LIBRARY_FILE by itself.
# Those in linux/ need Linux with glibc.
set(CMAKE_UNITY_BUILD OFF)
# The library does the work.
add_compile_options($<$<NOT:$<BOOL:${MSVC}>>:-Og>)
file(GLOB sources CONFIGURE_DEPENDS *.c)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  file(GLOB sources CONFIGURE_DEPENDS *.c linux/*.c)
  add_compile_definitions(_GNU_SOURCE)
endif()
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(ffi_${name} ${source})
  target_link_libraries(ffi_${name} PRIVATE Threads::Threads ${CMAKE_DL_LIBS} $<$<BOOL:${UNIX}>:m>)
  if(name MATCHES "^dl_")
    add_dependencies(ffi_${name} maszyna_track_cargo)
    target_include_directories(ffi_${name} PRIVATE "${PROJECT_SOURCE_DIR}/include")
    target_compile_definitions(ffi_${name} PRIVATE MZT_LIBRARY_FILE="${mzt_runtime_file}")
  else()
    target_link_libraries(ffi_${name} PRIVATE maszyna_track::maszyna_track)
  endif()
  add_test(NAME ffi_${name} COMMAND ffi_${name})
endforeach()

# The program in docs/c-api.md is a test too.
set(manual "${PROJECT_SOURCE_DIR}/docs/c-api.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" text)
string(REGEX REPLACE ".*```c\r?\n(.*\n}\r?\n)```.*" "\\1" text "${text}")
file(GENERATE OUTPUT manual.c CONTENT "${text}")
add_executable(ffi_manual "${CMAKE_CURRENT_BINARY_DIR}/manual.c")
target_link_libraries(ffi_manual PRIVATE maszyna_track::maszyna_track)
add_test(NAME ffi_manual COMMAND ffi_manual)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Made here, so that the machine need not have it installed.
  set(locales "${CMAKE_CURRENT_BINARY_DIR}/locales")
  file(MAKE_DIRECTORY "${locales}")
  add_custom_command(OUTPUT "${locales}/pl_PL.CP1250/LC_NUMERIC"
    COMMAND localedef -i pl_PL -f CP1250 "${locales}/pl_PL.CP1250" VERBATIM)
  target_sources(ffi_host_state PRIVATE "${locales}/pl_PL.CP1250/LC_NUMERIC")
  target_compile_definitions(ffi_host_state PRIVATE LOCALES_DIR="${locales}")
  target_compile_definitions(ffi_limits PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}/scratch")
  # Its bounds on time are for the release build of the library.
  set_tests_properties(ffi_limits PROPERTIES DISABLED "$<BOOL:${MZT_PREBUILT}>")
endif()
