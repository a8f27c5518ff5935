# The headers, a CMake package and a pkg-config file. The installed tree can be moved.
include(CMakePackageConfigHelpers)

install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/eddy)
install(TARGETS eddy EXPORT eddy)
install(EXPORT eddy FILE eddyTargets.cmake NAMESPACE eddy:: DESTINATION ${package_dir})
file(CONFIGURE OUTPUT eddyConfig.cmake @ONLY CONTENT [[
include(${CMAKE_CURRENT_LIST_DIR}/eddyTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/compiled.cmake)
]])
install(FILES ${PROJECT_BINARY_DIR}/eddyConfig.cmake ${CMAKE_CURRENT_LIST_DIR}/compiled.cmake DESTINATION ${package_dir})
write_basic_package_version_file(eddyConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/eddyConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT eddy.pc @ONLY CONTENT [[
includedir=${pcfiledir}/@include_from_pc@

Name: eddy
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -std=c++20 -I${includedir}
]])
install(FILES ${PROJECT_BINARY_DIR}/eddy.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
