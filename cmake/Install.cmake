# Installs the libraries, the headers, a find_package config and a pkg-config file. The result can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_filename_component(archive_name "${archive}" NAME)
set(installed_archive "${CMAKE_INSTALL_LIBDIR}/${archive_name}")
if(NOT IS_ABSOLUTE "${installed_archive}")
  set(installed_archive "$<INSTALL_PREFIX>/${installed_archive}")
endif()
target_link_libraries(quadspark INTERFACE "$<INSTALL_INTERFACE:${installed_archive}>")
install(FILES "${archive}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(targets quadspark)
if(QUADSPARK_SHARED)
  list(APPEND targets quadspark_shared)
endif()
install(TARGETS ${targets} EXPORT quadspark
        LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}" INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/quadspark")
set(version_file "${CMAKE_CURRENT_BINARY_DIR}/quadsparkConfigVersion.cmake")
if(PROJECT_VERSION_MAJOR EQUAL 0 AND NOT CMAKE_VERSION VERSION_LESS 3.11)
  write_basic_package_version_file("${version_file}" COMPATIBILITY SameMinorVersion)
else()
  write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
endif()
install(FILES "${version_file}" DESTINATION "${config_folder}")
install(EXPORT quadspark NAMESPACE quadspark:: FILE quadsparkConfig.cmake DESTINATION "${config_folder}")

file(RELATIVE_PATH libraries_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
string(REPLACE ";" " " private_libraries "${system_libraries}")
if(NOT QUADSPARK_SHARED)
  set(public_libraries " ${private_libraries}")
endif()
configure_file(cmake/quadspark.pc.in quadspark.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/quadspark.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
