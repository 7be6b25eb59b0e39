cmake_minimum_required(VERSION 3.13)
project(quadspark_cocos2dx_tests LANGUAGES C CXX)
include(Engine.cmake)

add_executable(cocos2dx_tests main.cpp contexts.cpp extras.cpp files.cpp layers.cpp memory.cpp parity.cpp
                              pictures.cpp showcase.cpp subclasses.cpp)
if(TARGET axmol)
  target_sources(cocos2dx_tests PRIVATE ../axmol/features.cpp ../axmol/time.cpp)
endif()
target_link_libraries(cocos2dx_tests engine_host quadspark::cocos2dx)
target_compile_options(cocos2dx_tests PRIVATE -O1 -g1)
# memory.cpp counts these. The last four are operator new.
foreach(allocator malloc calloc realloc posix_memalign _Znwm _Znam _ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t)
  target_link_options(cocos2dx_tests PRIVATE -Wl,--wrap=${allocator})
endforeach()
