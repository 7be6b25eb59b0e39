# Installs the libraries, the headers, a find_package config and a pkg-config file. The result can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(installed_archive "${CMAKE_INSTALL_LIBDIR}/${archive_name}")
if(NOT IS_ABSOLUTE "${installed_archive}")
  set(installed_archive "$<INSTALL_PREFIX>/${installed_archive}")
endif()
target_link_libraries(quadspark INTERFACE "$<INSTALL_INTERFACE:${installed_archive}>"
                      ${link_options} ${system_libraries})
install(FILES "${archive}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

# An installed copy has nothing left to compile, and the linker drops what the adapter does not use.
add_library(quadspark_cocos2dx INTERFACE)
target_link_libraries(quadspark_cocos2dx INTERFACE quadspark)
set_target_properties(quadspark_cocos2dx PROPERTIES EXPORT_NAME cocos2dx)

set(targets quadspark quadspark_cocos2dx)
if(QUADSPARK_SHARED)
  list(APPEND targets quadspark_shared)
endif()
install(TARGETS ${targets} EXPORT quadspark
        LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}" INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/quadspark")
set(version_file "${CMAKE_CURRENT_BINARY_DIR}/quadsparkConfigVersion.cmake")
# find_package is asked by programs that are about to be compiled, so a new soname does not concern it.
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
install(FILES "${version_file}" cmake/quadsparkConfig.cmake cmake/Accelerate.cmake DESTINATION "${config_folder}")
install(EXPORT quadspark NAMESPACE quadspark:: FILE quadsparkTargets.cmake DESTINATION "${config_folder}")

file(RELATIVE_PATH libraries_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
string(REPLACE ";" " " private_libraries "${system_libraries}")
if(NOT QUADSPARK_SHARED)
  set(public_libraries " ${private_libraries}")
endif()
configure_file(cmake/quadspark.pc.in quadspark.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/quadspark.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
