# Each folder here is one target, made of all the sources in it.

# The simulator's optimisation level, whatever the build type, so that speed-ups stay comparable.
file(GLOB sources CONFIGURE_DEPENDS baseline/*.cpp)
add_library(mzt_baseline STATIC ${sources})
target_compile_options(mzt_baseline PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O2>)
target_include_directories(mzt_baseline PUBLIC .)
target_link_libraries(mzt_baseline PUBLIC maszyna_track::maszyna_track)

# From here on a target is compiled as one file, since the standard headers take most of the time.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB sources CONFIGURE_DEPENDS host/*.cpp)
add_library(mzt_host STATIC ${sources})
target_link_libraries(mzt_host PUBLIC mzt_baseline Threads::Threads)

foreach(program demo bench)
  file(GLOB sources CONFIGURE_DEPENDS ${program}/*.cpp)
  add_executable(mzt-${program} ${sources})
  target_link_libraries(mzt-${program} PRIVATE mzt_host)
endforeach()

if(MZT_BUILD_TESTS)
  find_path(MZT_DOCTEST_DIR doctest/doctest.h REQUIRED DOC "The folder that holds doctest/doctest.h")
  add_library(mzt_doctest STATIC doctest_main.cpp)
  target_include_directories(mzt_doctest SYSTEM PUBLIC "${MZT_DOCTEST_DIR}")
  # The library does the work, and doctest's macros take several times as long to optimise.
  target_compile_options(mzt_doctest PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

  file(GLOB sources CONFIGURE_DEPENDS tests/*.cpp)
  add_executable(mzt-tests ${sources})
  target_link_libraries(mzt-tests PRIVATE mzt_host mzt_doctest)
  add_test(NAME doctest COMMAND mzt-tests)

  add_test(NAME demo COMMAND mzt-demo)
  # The benchmark needs the release build of the library.
  if(MZT_PREBUILT)
    set_target_properties(mzt-bench PROPERTIES EXCLUDE_FROM_ALL ON)
  else()
    add_test(NAME bench COMMAND mzt-bench --rounds 1)
    set_tests_properties(bench PROPERTIES PASS_REGULAR_EXPRESSION
      "\nvertices\t[1-9].*\ncompact_mb\t[1-9].*\nview_error_px\t0.*\nturnouts_view_error_px\t0.*\nyard_view_error_px\t0.*\nyard_turnouts_view_error_px\t0")
  endif()

  add_subdirectory(../adapter/tests adapter)
endif()
