# A project of its own, which scripts/check-packages builds outside the checkout. The script writes
# find.cmake: each of the ways to get the library that docs/building.md shows, in turn.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

include(find.cmake)

add_executable(consumer main.cpp)
target_compile_features(consumer PRIVATE cxx_std_20)
target_link_libraries(consumer PRIVATE maszyna_track::maszyna_track)
