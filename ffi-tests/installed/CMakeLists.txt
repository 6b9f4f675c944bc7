# The C tests that need nothing of the system, as a project of its own that finds an installed library.
# It serves for the archives, and for compilers that cannot build the rest.
cmake_minimum_required(VERSION 3.21)
project(installed LANGUAGES C)

find_package(maszyna_track 1.1 REQUIRED)
enable_testing()
cmake_path(SET checkout NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
foreach(name errors golden_hash layouts padding sweep)
  add_executable(${name} ../${name}.c)
  target_compile_definitions(${name} PRIVATE MZT_SOURCE_DIR="${checkout}")
  target_link_libraries(${name} PRIVATE maszyna_track::maszyna_track $<$<BOOL:${UNIX}>:m>)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
