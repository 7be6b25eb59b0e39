# What find_package(quadspark) reads in an installed copy.
include("${CMAKE_CURRENT_LIST_DIR}/quadsparkTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Accelerate.cmake")
get_target_property(quadspark_headers quadspark::quadspark INTERFACE_INCLUDE_DIRECTORIES)
set_property(GLOBAL PROPERTY QUADSPARK_SWITCH_SOURCES "${quadspark_headers}/quadspark/switch")
unset(quadspark_headers)
