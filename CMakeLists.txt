# Gives the target quadspark::quadspark: the headers, the static library that cargo builds, and its system libraries.
# cocos2d-x projects still use CMake 3.6.
cmake_minimum_required(VERSION 3.6...3.31)
project(quadspark LANGUAGES C)

include(cmake/RustTarget.cmake)

find_program(QUADSPARK_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT QUADSPARK_CARGO)
  message(FATAL_ERROR "quadspark is built with cargo, which was not found. Install Rust, or set QUADSPARK_CARGO.")
endif()
get_filename_component(rust_folder "${QUADSPARK_CARGO}" DIRECTORY)
find_program(QUADSPARK_RUSTC rustc HINTS "${rust_folder}" NO_CMAKE_FIND_ROOT_PATH)

set(QUADSPARK_FEATURES "threads,formats,images,cocos2dx" CACHE STRING "Cargo features, with commas between them")
set(QUADSPARK_RUST_TARGET "" CACHE STRING "Rust target triple; empty to follow CMake's platform")
set(QUADSPARK_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

set(triple "${QUADSPARK_RUST_TARGET}")
if(NOT triple)
  quadspark_rust_target(triple)
endif()
quadspark_system_libraries(system_libraries "${triple}")
if(triple MATCHES "msvc$")
  set(archive "${QUADSPARK_CARGO_DIR}/${triple}/release/quadspark.lib")
else()
  set(archive "${QUADSPARK_CARGO_DIR}/${triple}/release/libquadspark.a")
endif()

# Always a release build, since a game's debug build needs its frame rate too. Cargo knows when there is nothing to do.
add_custom_target(quadspark_cargo
  COMMAND "${QUADSPARK_CARGO}" rustc --lib --crate-type staticlib --release --locked --target "${triple}"
          --no-default-features "--features=${QUADSPARK_FEATURES}" --target-dir "${QUADSPARK_CARGO_DIR}"
  BYPRODUCTS "${archive}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

add_library(quadspark INTERFACE)
add_library(quadspark::quadspark ALIAS quadspark)
add_dependencies(quadspark quadspark_cargo)
target_include_directories(quadspark INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
target_link_libraries(quadspark INTERFACE "${archive}" ${system_libraries})
