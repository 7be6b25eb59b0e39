# quadspark_accelerate(TARGET) accelerates every particle node that a cocos2d-x or Axmol game creates.
# See docs/whole-game.md.
get_filename_component(sources "${CMAKE_CURRENT_LIST_DIR}/../include/quadspark/switch" ABSOLUTE)
set_property(GLOBAL PROPERTY QUADSPARK_SWITCH_SOURCES "${sources}")

function(quadspark_accelerate game)
  if(ARGN OR NOT TARGET "${game}")
    message(FATAL_ERROR "quadspark_accelerate takes one target, after its add_executable or add_library. Got: ${ARGV}")
  endif()
  # The switch relies on the linker taking the game's own objects before anything in the engine's archive.
  get_target_property(type ${game} TYPE)
  if(NOT type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    message(FATAL_ERROR "quadspark_accelerate needs the executable or shared library that links the engine, "
                        "and ${game} is of type ${type}.")
  endif()
  foreach(engine cocos2d axmol)
    if(TARGET ${engine})
      get_target_property(type ${engine} TYPE)
      if(type STREQUAL "SHARED_LIBRARY")
        message(FATAL_ERROR "quadspark_accelerate needs a static ${engine}. Turn BUILD_SHARED_LIBS off.")
      endif()
    endif()
  endforeach()

  get_property(folder GLOBAL PROPERTY QUADSPARK_SWITCH_SOURCES)
  set(wrappers "${folder}/engine_nodes.cpp" "${folder}/scripts.cpp")
  target_sources(${game} PRIVATE ${wrappers} "${folder}/factories.cpp")
  # These two include engine sources, which must see nothing before them and are not written for the game's warnings.
  if(NOT CMAKE_VERSION VERSION_LESS 3.18)
    set(scope TARGET_DIRECTORY ${game})
  else()
    set(scope "")
  endif()
  set_source_files_properties(${wrappers} ${scope} PROPERTIES
                              COMPILE_FLAGS -w SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  # target_link_libraries would refuse to mix its plain and keyword forms, and the game may use either.
  set_property(TARGET ${game} APPEND PROPERTY LINK_LIBRARIES quadspark::cocos2dx)
endfunction()
