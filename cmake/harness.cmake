# Settings for our own C and C++ programs. None of them reaches a host that links the library.

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Our headers are checked like our sources.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
# The generator expression keeps Visual Studio from adding a folder for each configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")

if(MSVC)
  add_compile_options(/W4 /utf-8 $<$<BOOL:${MZT_WARNINGS_AS_ERRORS}>:/WX>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${MZT_WARNINGS_AS_ERRORS}>:-Werror>)
  # Lines are enough for valgrind and the sanitizers, and full debug information is slow to make.
  add_compile_options($<$<CONFIG:RelWithDebInfo>:-g1>)
endif()
add_compile_definitions(MZT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_package(Threads REQUIRED)

# Windows looks for a DLL beside the program.
if(WIN32)
  add_custom_command(TARGET maszyna_track_cargo POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/bin"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${mzt_runtime_file}" "${PROJECT_BINARY_DIR}/bin"
    VERBATIM)
endif()
