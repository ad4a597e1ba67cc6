# `cmake --install`: the command, the library, its headers, and find_package(gridtour).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gridtour)
if(GRIDTOUR_COMMAND)
  install(TARGETS gridtour_command)
endif()
install(TARGETS gridtour EXPORT gridtour-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/gridtour TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT gridtour-targets NAMESPACE gridtour:: DESTINATION ${package_folder})
# What was released keeps working, so any later version will do.
write_basic_package_version_file(gridtour-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/gridtour-config.cmake cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/gridtour-config-version.cmake DESTINATION ${package_folder})
