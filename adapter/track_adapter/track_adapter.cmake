# The patch includes this in the simulator's CMakeLists.txt. MPL-2.0.
option(WITH_MASZYNA_TRACK "Take track geometry from the maszyna-track library" ON)

# On the command line, so that no file can miss it: an edit that lacks our header does not compile.
target_compile_definitions(${PROJECT_NAME} PRIVATE WITH_MASZYNA_TRACK=$<BOOL:${WITH_MASZYNA_TRACK}>)

if(WITH_MASZYNA_TRACK)
  if(NOT TARGET maszyna_track::maszyna_track)
    # apply.cmake notes where it found the library.
    include("${CMAKE_CURRENT_LIST_DIR}/library.cmake" OPTIONAL)
    find_package(maszyna_track 1.2 CONFIG REQUIRED HINTS "${maszyna_track_hint}")
  endif()
  file(GLOB track_adapter_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
  target_sources(${PROJECT_NAME} PRIVATE ${track_adapter_sources})
  target_link_libraries(${PROJECT_NAME} maszyna_track::maszyna_track)

  # The program finds the library beside itself, wherever the two are moved.
  add_custom_command(TARGET ${PROJECT_NAME} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different
            "$<TARGET_FILE:maszyna_track::maszyna_track>" "$<TARGET_FILE_DIR:${PROJECT_NAME}>"
    VERBATIM)
  if(NOT WIN32)
    set_property(TARGET ${PROJECT_NAME} APPEND PROPERTY BUILD_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@executable_path,$ORIGIN>")
  endif()
endif()
