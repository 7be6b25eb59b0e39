# A game that is one stripped shared library, made of SOURCE and the targets LINKS.
cmake_minimum_required(VERSION 3.10)
project(game C)
add_subdirectory(../../.. quadspark)

add_library(game SHARED "${SOURCE}")
target_link_libraries(game ${LINKS} -s)
