cmake_minimum_required(VERSION 3.13)
project(quadspark_cocos2dx_bench LANGUAGES C CXX)
include(../../tests/cocos2dx/Engine.cmake)

add_executable(cocos2dx_bench main.cpp)
target_link_libraries(cocos2dx_bench engine_host quadspark::quadspark)
# The linker prefers this program's copies of inline functions, so anything less would slow the engine.
target_compile_options(cocos2dx_bench PRIVATE -O3)
target_link_options(cocos2dx_bench PRIVATE -Wl,--wrap=glDrawElements,--wrap=glDrawArrays)
