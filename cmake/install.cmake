# Installs the library, its headers, the adapter, a CMake package and a pkg-config file. All paths in
# the last two are relative, so the installed tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(WIN32)
  set(mzt_runtime_dir ${CMAKE_INSTALL_BINDIR})
else()
  set(mzt_runtime_dir ${CMAKE_INSTALL_LIBDIR})
endif()
install(PROGRAMS "${mzt_runtime_file}" DESTINATION ${mzt_runtime_dir})
install(FILES "${mzt_link_file}" DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY adapter/ DESTINATION ${CMAKE_INSTALL_DATADIR}/maszyna-track PATTERN tests EXCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/maszyna-track)

set(mzt_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/maszyna_track)
set(mzt_package "${PROJECT_BINARY_DIR}/package/maszyna_track")
configure_package_config_file(cmake/maszyna_track-config.cmake.in "${mzt_package}-config.cmake"
  INSTALL_DESTINATION ${mzt_package_dir}
  PATH_VARS mzt_runtime_dir CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_DATADIR)
write_basic_package_version_file("${mzt_package}-config-version.cmake" COMPATIBILITY SameMajorVersion)
install(FILES "${mzt_package}-config.cmake" "${mzt_package}-config-version.cmake"
        DESTINATION ${mzt_package_dir})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}"
           OUTPUT_VARIABLE mzt_lib_to_include)
configure_file(cmake/maszyna_track.pc.in "${mzt_package}.pc" @ONLY)
install(FILES "${mzt_package}.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
