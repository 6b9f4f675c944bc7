# The adapter, compiled as it would be in the simulator, but against stand-in classes.

# The stand-in for the renderer's buffers takes its mend from the patch itself.
include(../read_patch.cmake)
file(GLOB patch ../*.patch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${patch}")
read_patch("${patch}")
lines_to_text("${patch_lines_gl/buffer.cpp_${patch_places_gl/buffer.cpp}}" mend)
file(CONFIGURE OUTPUT patched/gl/buffer.cpp.inc CONTENT "@mend@" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS ../track_adapter/*.cpp)
add_library(mzt_adapter STATIC ${sources})
# File by file, so that each is seen to include what it needs. The quick tests and the linter take one file.
if(NOT MZT_PREBUILT)
  set_target_properties(mzt_adapter PROPERTIES UNITY_BUILD "$CACHE{CMAKE_UNITY_BUILD}")
endif()
target_compile_options(mzt_adapter PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_include_directories(mzt_adapter PUBLIC .. stand_ins "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(mzt_adapter PUBLIC maszyna_track::maszyna_track Threads::Threads)

# A program of its own, so that the stand-ins' global names reach no other test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mzt-adapter-tests ${sources})
target_link_libraries(mzt-adapter-tests PRIVATE mzt_adapter mzt_doctest)
add_test(NAME adapter COMMAND mzt-adapter-tests)

add_test(NAME apply COMMAND "${CMAKE_COMMAND}" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/apply"
         -P "${CMAKE_CURRENT_SOURCE_DIR}/apply_test.cmake")
