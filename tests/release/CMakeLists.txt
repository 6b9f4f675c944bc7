# The examples of the last release's manual, which scripts/check-releases puts into the folder THEN.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C CXX)
include("${THEN}/find.cmake")
link_libraries(maszyna_track::maszyna_track)

add_executable(with_header_of_now "${THEN}/manual.c")
add_executable(with_header_of_then "${THEN}/manual.c")
target_include_directories(with_header_of_then BEFORE PRIVATE "${THEN}/include")

add_executable(streaming streaming.cpp)
target_compile_features(streaming PRIVATE cxx_std_20)
target_compile_definitions(streaming PRIVATE EXAMPLE="${THEN}/streaming.inc")
