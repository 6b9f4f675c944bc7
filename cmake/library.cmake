# Has cargo build the shared library, and wraps it in an imported target.

find_program(MZT_CARGO cargo HINTS ENV CARGO_HOME "$ENV{HOME}/.cargo" "$ENV{USERPROFILE}/.cargo"
             PATH_SUFFIXES bin NO_CMAKE_FIND_ROOT_PATH DOC "Rust's build tool")
if(NOT MZT_CARGO)
  message(FATAL_ERROR "maszyna-track needs Rust, and cargo was not found. See https://rustup.rs")
endif()

include(cmake/rust-target.cmake)
set(MZT_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

# Always optimised: a host's debug build is of no use with slow geometry. The target is always named,
# so that neither cargo's configuration nor its environment can move the library elsewhere.
set(mzt_cargo_command "${MZT_CARGO}" rustc --release --locked --lib --crate-type cdylib
    --no-default-features --target ${MZT_CARGO_TARGET} --target-dir "${MZT_CARGO_TARGET_DIR}")
if(CMAKE_CROSSCOMPILING AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  list(APPEND mzt_cargo_command --config "target.${MZT_CARGO_TARGET}.linker='${CMAKE_C_COMPILER}'")
endif()
cmake_path(APPEND MZT_CARGO_TARGET_DIR ${MZT_CARGO_TARGET} release OUTPUT_VARIABLE mzt_cargo_output)
# For our own tests: a folder in which cargo has built the library already.
if(MZT_PREBUILT)
  set(mzt_cargo_command "${CMAKE_COMMAND}" -E true)
  set(mzt_cargo_output "${MZT_PREBUILT}")
endif()

# mzt_runtime_name is the file that a program loads, mzt_link_name the one that it links to.
if(WIN32)
  set(mzt_runtime_name maszyna_track.dll)
  set(mzt_built_name ${mzt_runtime_name})
  if(MZT_CARGO_TARGET MATCHES "-msvc$")
    set(mzt_link_name maszyna_track.dll.lib)
  else()
    set(mzt_link_name libmaszyna_track.dll.a)
  endif()
  set(mzt_make_link_file copy_if_different "${mzt_cargo_output}/${mzt_link_name}")
else()
  set(mzt_link_name libmaszyna_track${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(mzt_built_name ${mzt_link_name})
  if(APPLE)
    set(mzt_runtime_name libmaszyna_track.${PROJECT_VERSION_MAJOR}.dylib)
    list(APPEND mzt_cargo_command -- -Clink-arg=-Wl,-install_name,@rpath/${mzt_runtime_name})
  else()
    set(mzt_runtime_name ${mzt_link_name}.${PROJECT_VERSION_MAJOR})
  endif()
  set(mzt_make_link_file create_symlink ${mzt_runtime_name})
endif()
set(mzt_runtime_file "${PROJECT_BINARY_DIR}/lib/${mzt_runtime_name}")
set(mzt_link_file "${PROJECT_BINARY_DIR}/lib/${mzt_link_name}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# Runs on every build, since only cargo knows what is out of date.
add_custom_target(maszyna_track_cargo ALL
  COMMAND ${mzt_cargo_command}
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${mzt_cargo_output}/${mzt_built_name}" "${mzt_runtime_file}"
  COMMAND "${CMAKE_COMMAND}" -E ${mzt_make_link_file} "${mzt_link_file}"
  BYPRODUCTS "${mzt_runtime_file}" "${mzt_link_file}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

add_library(maszyna_track::maszyna_track SHARED IMPORTED GLOBAL)
add_dependencies(maszyna_track::maszyna_track maszyna_track_cargo)
set_target_properties(maszyna_track::maszyna_track PROPERTIES
  IMPORTED_LOCATION "${mzt_runtime_file}"
  IMPORTED_IMPLIB "${mzt_link_file}"
  IMPORTED_SONAME ${mzt_runtime_name}
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include")
