# Gives the targets quadspark::quadspark and quadspark::cocos2dx: the headers, a static library and its system libraries.
# By itself it also builds quadspark::shared, and installs them. cocos2d-x projects still use CMake 3.6.
# A bundle has this same file, with libraries under lib/ in place of the Rust source.
cmake_minimum_required(VERSION 3.6...3.31)
include(cmake/Archives.cmake)
quadspark_version(version)
project(quadspark VERSION ${version} LANGUAGES C)

include(cmake/Minimums.cmake)
include(cmake/RustTarget.cmake)
include(cmake/Libraries.cmake)

set(QUADSPARK_FEATURES "${quadspark_default_features}" CACHE STRING "Cargo features, with commas between them")
set(QUADSPARK_RUST_TARGET "" CACHE STRING "Rust target triple; empty to follow CMake's platform")
set(QUADSPARK_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" top_level)
include(CMakeDependentOption)
option(QUADSPARK_INSTALL "Install the libraries, the headers and their CMake and pkg-config files" ${top_level})
cmake_dependent_option(QUADSPARK_SHARED "Build quadspark::shared too" ${top_level} "UNIX;NOT EMSCRIPTEN" OFF)
string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME} ${CMAKE_SIZEOF_VOID_P}" "Linux 8" prelink_is_tested)
cmake_dependent_option(
  QUADSPARK_PRELINK "Hide everything but qs_ names in the static library, and shrink it" ${prelink_is_tested}
  "CMAKE_LINKER;CMAKE_OBJCOPY;NOT APPLE;NOT WIN32;NOT EMSCRIPTEN;NOT quadspark_is_bundle" OFF)

quadspark_check_minimums()
quadspark_find_rust()
set(triples "${QUADSPARK_RUST_TARGET}")
if(NOT triples)
  quadspark_rust_targets(triples)
endif()
foreach(triple ${triples})
  quadspark_system_libraries(system_libraries "${triple}" "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
quadspark_archive_name(archive_name "${triples}")
quadspark_link_options(link_options "${archive_name}")

set(archive "${CMAKE_CURRENT_BINARY_DIR}/${archive_name}")
quadspark_add_library(quadspark::quadspark quadspark_cargo "${archive}" "${QUADSPARK_FEATURES}")
add_dependencies(quadspark::quadspark quadspark_cargo)
string(REGEX MATCH "threads," threads "${QUADSPARK_FEATURES},")
quadspark_add_library(quadspark::cocos2dx quadspark_cocos2dx_cargo
                      "${CMAKE_CURRENT_BINARY_DIR}/cocos2dx/${archive_name}" "${threads}cocos2dx")
add_library(quadspark INTERFACE)
target_link_libraries(quadspark INTERFACE "$<BUILD_INTERFACE:quadspark::quadspark>")

if(top_level OR QUADSPARK_INSTALL)
  set_target_properties(quadspark_cargo PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
if(QUADSPARK_SHARED)
  include(cmake/Shared.cmake)
endif()
if(QUADSPARK_INSTALL)
  include(cmake/Install.cmake)
endif()
include(cmake/Accelerate.cmake)

# These look at the game's targets, which are complete only at the end of its CMakeLists.txt.
if(CMAKE_VERSION VERSION_LESS 3.19)
  quadspark_choose_cocos2dx_archive()
  quadspark_check_deployment_targets()
else()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL quadspark_choose_cocos2dx_archive)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL quadspark_check_deployment_targets)
endif()
