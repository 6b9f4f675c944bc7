# Takes the place of a release's cmake/library.cmake, so that its programs get today's library.
add_custom_target(maszyna_track_cargo)
add_library(maszyna_track::maszyna_track SHARED IMPORTED GLOBAL)
set_target_properties(maszyna_track::maszyna_track PROPERTIES
  IMPORTED_LOCATION "${mzt_runtime_file}"
  INTERFACE_INCLUDE_DIRECTORIES "${mzt_headers}")
include_directories(BEFORE "${mzt_headers}")
