# Links the archive into the target quadspark::shared, which exports only qs_ names.

set(empty "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
file(GENERATE OUTPUT "${empty}" CONTENT "typedef int cmake_needs_a_source;\n")
add_library(quadspark_shared SHARED "${empty}")
add_library(quadspark::shared ALIAS quadspark_shared)
add_dependencies(quadspark_shared quadspark_cargo)
target_include_directories(quadspark_shared INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

if(APPLE)
  set(contents "-Wl,-dead_strip,-exported_symbol,_qs_*" -Wl,-force_load "${archive}")
else()
  set_target_properties(quadspark_shared PROPERTIES
                        LINK_FLAGS "-Wl,--gc-sections \"-Wl,--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map\"")
  set(contents -Wl,--whole-archive "${archive}" -Wl,--no-whole-archive)
endif()
target_link_libraries(quadspark_shared PRIVATE ${contents} ${system_libraries})

# Until 1.0, a minor release may need programs to be rebuilt.
if(PROJECT_VERSION_MAJOR EQUAL 0)
  set(soversion "0.${PROJECT_VERSION_MINOR}")
else()
  set(soversion "${PROJECT_VERSION_MAJOR}")
endif()
set_target_properties(quadspark_shared PROPERTIES
                      OUTPUT_NAME quadspark EXPORT_NAME shared VERSION "${PROJECT_VERSION}" SOVERSION "${soversion}")
