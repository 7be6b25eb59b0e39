# cmake -S examples -B build && cmake --build build
# Each graphical example is built if its libraries are found.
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

find_package(SDL3 CONFIG)
if(SDL3_FOUND)
  add_executable(sdl3 sdl3.c)
  target_link_libraries(sdl3 SDL3::SDL3)
endif()

find_package(raylib 5.5 CONFIG)
if(raylib_FOUND)
  add_executable(raylib_example raylib.c)
  set_target_properties(raylib_example PROPERTIES OUTPUT_NAME raylib)
  target_link_libraries(raylib_example raylib)
endif()

# It needs an OpenGL library that exports version 3.3.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(OpenGL_GL_PREFERENCE GLVND)
  find_package(OpenGL)
  find_package(SDL2)
  if(OpenGL_FOUND AND SDL2_FOUND)
    add_executable(gl_million gl_million.cpp)
    target_link_libraries(gl_million SDL2::SDL2 OpenGL::GL)
  endif()
endif()
