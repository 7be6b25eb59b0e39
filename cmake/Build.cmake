# Run with cmake -P on every build. Brings OUTPUT up to date: the library with FEATURES, for the Rust targets TRIPLES.
cmake_minimum_required(VERSION 3.6...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/Archives.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RustTarget.cmake")

string(REPLACE "," ";" triples "${TRIPLES}")
# Xcode chooses between a device and a simulator long after CMake has run.
if(FOLLOW_XCODE AND DEFINED ENV{PLATFORM_NAME})
  string(REPLACE " " ";" architectures "$ENV{ARCHS}")
  quadspark_apple_targets(triples "$ENV{PLATFORM_NAME}" "${architectures}")
endif()

set(archives "")
foreach(triple ${triples})
  quadspark_archive(archive "${triple}" "${FEATURES}")
  list(APPEND archives "${archive}")
endforeach()

if(PRELINK)
  set(INPUT "${archives}")
  set(TRIPLE "${triples}")
  set(RUSTC "${QUADSPARK_RUSTC}")
  include("${CMAKE_CURRENT_LIST_DIR}/Prelink.cmake")
else()
  file(REMOVE "${OUTPUT}.stamp")
  quadspark_join_archives("${OUTPUT}" "${archives}")
endif()
