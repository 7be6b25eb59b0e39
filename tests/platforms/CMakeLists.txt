# The C tests, for any platform that has a toolchain file here. QUADSPARK is the source's folder or a bundle's.
cmake_minimum_required(VERSION 3.10)
project(quadspark_platform_tests C)
add_subdirectory("${QUADSPARK}" quadspark)

link_libraries(quadspark::quadspark m)
add_compile_options(-O1)
if(QUADSPARK_RUST_TARGET MATCHES msvc)
  # MinGW's runtime stands in for Microsoft's.
  add_library(stand_ins OBJECT windows/msvc_runtime.c)
  link_libraries($<TARGET_OBJECTS:stand_ins>)
endif()
add_executable(buffers ../native/buffers.c)
add_executable(float_mode float_mode.c)
add_executable(play ../../examples/play.c)
if(NOT ONLY_C)
  enable_language(CXX)
  add_executable(calls ../native/calls/calls.cpp)
endif()
