# Gives the target maszyna_track::maszyna_track, to add_subdirectory and FetchContent directly and
# to find_package once installed. Cargo compiles the library; see docs/building.md.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml mzt_version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" mzt_version "${mzt_version}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)
project(maszyna_track VERSION ${mzt_version} LANGUAGES C
        DESCRIPTION "Track geometry for the MaSzyna train simulator")

option(MZT_BUILD_DEMO "Build the demo host and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(MZT_BUILD_TESTS "Build the C and C++ tests, which need doctest" OFF)
option(MZT_INSTALL "Add the library, its headers and its package files to `install`" ${PROJECT_IS_TOP_LEVEL})
option(MZT_WARNINGS_AS_ERRORS "Fail on a warning in the demo host or the tests" OFF)

include(cmake/library.cmake)
if(MZT_INSTALL)
  include(cmake/install.cmake)
endif()
if(MZT_BUILD_DEMO OR MZT_BUILD_TESTS)
  enable_language(CXX)
  enable_testing()
  include(cmake/harness.cmake)
  add_subdirectory(cpp-harness)
endif()
if(MZT_BUILD_TESTS)
  add_subdirectory(ffi-tests)
endif()
