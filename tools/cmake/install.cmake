# What `cmake --install` and CPack deliver. Every path in it is relative, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/spv2wgsl)

install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(TARGETS spv2wgsl_shared EXPORT spv2wgsl INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET spv2wgsl)
  install(TARGETS spv2wgsl EXPORT spv2wgsl)
endif()
install(EXPORT spv2wgsl NAMESPACE spv2wgsl:: FILE spv2wgslTargets.cmake DESTINATION ${package_dir})

# The static library uses SPIRV-Tools' internals, so it goes with the very archives that it was
# compiled against. It needs an abseil that its users can find too.
set(install_static FALSE)
if(spirv_tools_archives AND abseil_is_installed)
  set(install_static TRUE)
  set(static_name ${CMAKE_STATIC_LIBRARY_PREFIX}spv2wgsl_static${CMAKE_STATIC_LIBRARY_SUFFIX})
  list(TRANSFORM spirv_tools_archives REPLACE ".*/" "" OUTPUT_VARIABLE archive_names)
  install(TARGETS spv2wgsl_static)
  install(FILES ${spirv_tools_archives} DESTINATION ${CMAKE_INSTALL_LIBDIR}/spv2wgsl)
endif()

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/spv2wgslConfig.cmake.in
  package/spv2wgslConfig.cmake INSTALL_DESTINATION ${package_dir}
  PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(package/spv2wgslConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/package/spv2wgslConfig.cmake
  ${PROJECT_BINARY_DIR}/package/spv2wgslConfigVersion.cmake
  ${CMAKE_CURRENT_LIST_DIR}/spv2wgsl_translate.cmake
  DESTINATION ${package_dir})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  OUTPUT_VARIABLE pkgconfig_to_prefix)
configure_file(${CMAKE_CURRENT_LIST_DIR}/spv2wgsl.pc.in package/spv2wgsl.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/spv2wgsl.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME
    spv2wgsl-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
