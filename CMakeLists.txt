# Gives the target quadspark::quadspark: the headers, the static library that cargo builds, and its system libraries.
# By itself it also builds quadspark::shared, and installs both. cocos2d-x projects still use CMake 3.6.
cmake_minimum_required(VERSION 3.6...3.31)
file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+[.][0-9]+[.][0-9]+" version "${version}")
project(quadspark VERSION ${version} LANGUAGES C)

include(cmake/RustTarget.cmake)

find_program(QUADSPARK_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT QUADSPARK_CARGO)
  message(FATAL_ERROR "quadspark is built with cargo, which was not found. Install Rust, or set QUADSPARK_CARGO.")
endif()
get_filename_component(rust_folder "${QUADSPARK_CARGO}" DIRECTORY)
find_program(QUADSPARK_RUSTC rustc HINTS "${rust_folder}" NO_CMAKE_FIND_ROOT_PATH)

set(QUADSPARK_FEATURES "threads,extras,formats,images,cocos2dx" CACHE STRING "Cargo features, with commas between them")
set(QUADSPARK_RUST_TARGET "" CACHE STRING "Rust target triple; empty to follow CMake's platform")
set(QUADSPARK_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" top_level)
include(CMakeDependentOption)
option(QUADSPARK_INSTALL "Install the libraries, the headers and their CMake and pkg-config files" ${top_level})
cmake_dependent_option(QUADSPARK_SHARED "Build quadspark::shared too" ${top_level} "UNIX;NOT EMSCRIPTEN" OFF)
string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME} ${CMAKE_SIZEOF_VOID_P}" "Linux 8" prelink_is_tested)
cmake_dependent_option(QUADSPARK_PRELINK "Hide everything but qs_ names in the static library, and shrink it"
                       ${prelink_is_tested} "CMAKE_LINKER;CMAKE_OBJCOPY;NOT APPLE;NOT WIN32;NOT EMSCRIPTEN" OFF)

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
set(built "${archive}")
set(prelink "")
if(QUADSPARK_PRELINK)
  set(archive "${CMAKE_CURRENT_BINARY_DIR}/libquadspark.a")
  set(prelink COMMAND "${CMAKE_COMMAND}" "-DINPUT=${built}" "-DOUTPUT=${archive}" "-DLINKER=${CMAKE_LINKER}"
                      "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DAR=${CMAKE_AR}" "-DRUSTC=${QUADSPARK_RUSTC}"
                      "-DTRIPLE=${triple}" -P cmake/Prelink.cmake)
endif()

# Always a release build, since a game's debug build needs its frame rate too. Cargo knows when there is nothing to do.
add_custom_target(quadspark_cargo ALL
  COMMAND "${QUADSPARK_CARGO}" rustc --lib --crate-type staticlib --release --locked --target "${triple}"
          --no-default-features "--features=${QUADSPARK_FEATURES}" --target-dir "${QUADSPARK_CARGO_DIR}"
  ${prelink}
  BYPRODUCTS "${archive}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

add_library(quadspark INTERFACE)
add_library(quadspark::quadspark ALIAS quadspark)
add_dependencies(quadspark quadspark_cargo)
target_include_directories(quadspark INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(quadspark INTERFACE "$<BUILD_INTERFACE:${archive}>")

if(QUADSPARK_SHARED)
  include(cmake/Shared.cmake)
endif()
if(QUADSPARK_INSTALL)
  include(cmake/Install.cmake)
endif()
# After the archive, wherever that is.
target_link_libraries(quadspark INTERFACE ${system_libraries})
