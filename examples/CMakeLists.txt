# cmake -S examples -B build && cmake --build build
# The two graphical hosts need SDL 2.0.18 or later, and gl_million an OpenGL library that exports version 3.3.
cmake_minimum_required(VERSION 3.14)
project(quadspark_examples C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(quadspark QUIET)
if(NOT quadspark_FOUND)
  add_subdirectory(.. quadspark)
endif()
link_libraries(quadspark::quadspark)

add_executable(play_c play.c)
add_executable(play play.cpp)

find_package(SDL2 REQUIRED)
add_executable(sdl_viewer sdl_viewer.cpp)
target_link_libraries(sdl_viewer $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(OpenGL_GL_PREFERENCE GLVND)
  find_package(OpenGL REQUIRED)
  add_executable(gl_million gl_million.cpp)
  target_link_libraries(gl_million SDL2::SDL2 OpenGL::GL)
endif()
