# Each folder here is one target, made of all the sources in it.
function(mzt_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# The simulator's optimisation level, whatever the build type, so that speed-ups stay comparable.
mzt_sources(sources baseline)
add_library(mzt_baseline STATIC ${sources})
target_compile_options(mzt_baseline PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O2>)
target_include_directories(mzt_baseline PUBLIC .)
target_link_libraries(mzt_baseline PUBLIC maszyna_track::maszyna_track)

mzt_sources(sources host)
add_library(mzt_host STATIC ${sources})
target_link_libraries(mzt_host PUBLIC mzt_baseline Threads::Threads)

foreach(program demo bench)
  mzt_sources(sources ${program})
  add_executable(mzt-${program} ${sources})
  target_link_libraries(mzt-${program} PRIVATE mzt_host)
endforeach()

if(MZT_BUILD_TESTS)
  add_subdirectory(adapter)
endif()
