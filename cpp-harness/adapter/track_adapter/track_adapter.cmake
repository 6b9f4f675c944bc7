# Include this at the end of the simulator's CMakeLists.txt. MPL-2.0.
option(WITH_MASZYNA_TRACK "Take track geometry from the maszyna-track library" ON)

# The switch is in a header and the library's headers are for this folder alone, so the compiler's
# flags stay as they are, and changing the option rebuilds only the files that use it.
file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/geninc/track_adapter_config.h"
     CONTENT "#cmakedefine01 WITH_MASZYNA_TRACK\n")

if(WITH_MASZYNA_TRACK)
  if(NOT TARGET maszyna_track::maszyna_track)
    find_package(maszyna_track 1.1 CONFIG REQUIRED)
  endif()
  file(GLOB track_adapter_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
  target_sources(${PROJECT_NAME} PRIVATE ${track_adapter_sources})
  set_source_files_properties(${track_adapter_sources} PROPERTIES
    INCLUDE_DIRECTORIES "$<TARGET_PROPERTY:maszyna_track::maszyna_track,INTERFACE_INCLUDE_DIRECTORIES>"
    COMPILE_DEFINITIONS "$<TARGET_PROPERTY:maszyna_track::maszyna_track,INTERFACE_COMPILE_DEFINITIONS>")
  target_link_libraries(${PROJECT_NAME} $<LINK_ONLY:maszyna_track::maszyna_track>)
endif()
