cmake_minimum_required(VERSION 3.25)
project(spv2wgsl VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Translates SPIR-V to WGSL")

option(SPV2WGSL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPV2WGSL_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

include(tools/cmake/flags.cmake)
add_subdirectory(third_party)

# Each source is compiled once, for both libraries.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cc)
add_library(spv2wgsl_objects OBJECT ${sources})
spv2wgsl_set_flags(spv2wgsl_objects)
target_include_directories(spv2wgsl_objects PRIVATE include src)
target_link_libraries(spv2wgsl_objects PRIVATE spv2wgsl_dependencies)
set_source_files_properties(src/api/version.cc PROPERTIES
  COMPILE_DEFINITIONS SPV2WGSL_VERSION="${PROJECT_VERSION}")

add_library(spv2wgsl_static STATIC $<TARGET_OBJECTS:spv2wgsl_objects>)
target_include_directories(spv2wgsl_static PUBLIC include src)
target_link_libraries(spv2wgsl_static PUBLIC spv2wgsl_dependencies)

if(SPV2WGSL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
