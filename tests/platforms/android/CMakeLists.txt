# A game's shared library, linked against a stand-in for Android's libraries that has only the names in api21.txt.
cmake_minimum_required(VERSION 3.10)
project(game C)
add_subdirectory("${QUADSPARK}" quadspark)

file(STRINGS api21.txt names REGEX "^[^#]")
string(REGEX REPLACE "([^ ;]+)[ ;]" "void \\1(void) {}\n" functions "${names};")
file(WRITE "${CMAKE_BINARY_DIR}/system.c" "${functions}")
add_library(system SHARED "${CMAKE_BINARY_DIR}/system.c")
target_compile_options(system PRIVATE -w)
foreach(library dl log m unwind)
  file(WRITE "${CMAKE_BINARY_DIR}/lib${library}.so" "INPUT(libsystem.so)")
endforeach()
link_directories("${CMAKE_BINARY_DIR}")

add_library(game SHARED "${SOURCE}")
target_link_libraries(game ${LINKS} system)
