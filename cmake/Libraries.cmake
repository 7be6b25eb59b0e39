# The static libraries as CMake targets.

# Without these, a game's shared library exports every Rust function, and so keeps them all.
function(quadspark_link_options result archive_name)
  if(APPLE)
    set(${result} -Wl,-dead_strip PARENT_SCOPE)
  elseif(MSVC OR EMSCRIPTEN OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    set(${result} "" PARENT_SCOPE)
  elseif(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
    # Its linker for Windows has no --exclude-libs.
    set(${result} -Wl,--gc-sections PARENT_SCOPE)
  else()
    set(${result} -Wl,--gc-sections "-Wl,--exclude-libs,${archive_name}" PARENT_SCOPE)
  endif()
endfunction()

# Adds `library`, and the target `builder` that makes its archive, which is built only if something depends on it.
# It is imported, not an alias, because cocos2d-x sets Xcode's properties on everything that a game links.
function(quadspark_add_library library builder archive features)
  string(REPLACE ";" "," triple_list "${triples}")
  if(XCODE AND NOT QUADSPARK_RUST_TARGET)
    set(follow_xcode ON)
  endif()
  get_filename_component(folder "${archive}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  add_custom_target(${builder}
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${archive}" "-DFEATURES=${features}" "-DTRIPLES=${triple_list}"
            "-DFOLLOW_XCODE=${follow_xcode}" "-DQUADSPARK_CARGO=${QUADSPARK_CARGO}"
            "-DQUADSPARK_RUSTC=${QUADSPARK_RUSTC}" "-DQUADSPARK_CARGO_DIR=${QUADSPARK_CARGO_DIR}"
            "-DPRELINK=${QUADSPARK_PRELINK}" "-DLINKER=${CMAKE_LINKER}" "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DAR=${CMAKE_AR}"
            -P "${quadspark_root}/cmake/Build.cmake"
    BYPRODUCTS "${archive}"
    USES_TERMINAL VERBATIM)

  add_library(${library} STATIC IMPORTED GLOBAL)
  set_target_properties(${library} PROPERTIES
    IMPORTED_LOCATION "${archive}" IMPORTED_NO_SYSTEM ON
    INTERFACE_INCLUDE_DIRECTORIES "${quadspark_root}/include"
    QUADSPARK_FEATURES "${features}")
  set_property(TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES ${link_options} ${system_libraries})
endfunction()

# Gives the targets of `folder` and of those below it, apart from quadspark's own.
function(quadspark_game_targets result folder)
  set(targets "")
  if(NOT folder STREQUAL quadspark_SOURCE_DIR)
    get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
    get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
    foreach(child IN LISTS children)
      quadspark_game_targets(below "${child}")
      list(APPEND targets ${below})
    endforeach()
  endif()
  set(${result} "${targets}" PARENT_SCOPE)
endfunction()

# Two archives in one program would define the same names, so a project that links both targets gets the full one twice.
function(quadspark_choose_cocos2dx_archive)
  set(linked "")
  quadspark_game_targets(targets "${CMAKE_SOURCE_DIR}")
  foreach(target ${targets})
    get_property(type TARGET ${target} PROPERTY TYPE)
    get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(APPEND linked ${public})
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
      list(APPEND linked ${private})
    endif()
  endforeach()

  if(NOT ";${linked};" MATCHES "[;:]quadspark[;>]")
    add_dependencies(quadspark::cocos2dx quadspark_cocos2dx_cargo)
    return()
  endif()
  get_property(features TARGET quadspark::quadspark PROPERTY QUADSPARK_FEATURES)
  if(linked MATCHES "quadspark::cocos2dx" AND NOT features MATCHES "cocos2dx")
    message(SEND_ERROR "This project links quadspark::cocos2dx too, so add cocos2dx to QUADSPARK_FEATURES.")
  endif()
  get_property(archive TARGET quadspark::quadspark PROPERTY IMPORTED_LOCATION)
  set_property(TARGET quadspark::cocos2dx PROPERTY IMPORTED_LOCATION "${archive}")
  add_dependencies(quadspark::cocos2dx quadspark_cargo)
endfunction()
