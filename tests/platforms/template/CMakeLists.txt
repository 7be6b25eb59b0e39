# What the game templates of cocos2d-x 3.17 and 4.0 do to a library that they link.
cmake_minimum_required(VERSION 3.10)
project(game C)
add_subdirectory("${QUADSPARK}" quadspark)

if(ANDROID)
  add_library(game SHARED game.c)
else()
  add_executable(game game.c)
endif()
set(LINKS quadspark::cocos2dx CACHE STRING "")
target_link_libraries(game ${LINKS})

foreach(target game ${LINKS})
  set_property(TARGET ${target} PROPERTY XCODE_ATTRIBUTE_ONLY_ACTIVE_ARCH YES)
  if(APP_DEPLOYMENT_TARGET)
    set_property(TARGET ${target} PROPERTY XCODE_ATTRIBUTE_IPHONEOS_DEPLOYMENT_TARGET ${APP_DEPLOYMENT_TARGET})
  endif()
endforeach()
