cmake_minimum_required(VERSION 3.25)
project(spv2wgsl VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Translates SPIR-V to WGSL")

option(SPV2WGSL_BUILD_COMMAND "Build the spv2wgsl command" ON)
option(SPV2WGSL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPV2WGSL_BUILD_BENCH "Build the benchmark, which needs Rust" OFF)
option(SPV2WGSL_BUILD_FUZZERS "Build the fuzzers, which need clang" OFF)
option(SPV2WGSL_INSTALL "Build the shared library and generate install rules" ${PROJECT_IS_TOP_LEVEL})
option(SPV2WGSL_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

include(tools/cmake/flags.cmake)
include(tools/cmake/spv2wgsl_translate.cmake)
add_subdirectory(third_party)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB wgsl_library CONFIGURE_DEPENDS src/wgsl/library/*.wgsl)
add_custom_command(OUTPUT ${generated}/wgsl_library.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/src/wgsl/library
          -DOUTPUT=${generated}/wgsl_library.inc -P ${PROJECT_SOURCE_DIR}/tools/cmake/embed_text.cmake
  DEPENDS ${wgsl_library} tools/cmake/embed_text.cmake)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(grammars ${spirv_headers_include}/spirv/unified1)
add_custom_command(OUTPUT ${generated}/spirv_grammar.inc
  COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/src/spirv/generate_grammar.py ${grammars}
          ${generated}/spirv_grammar.inc
  DEPENDS src/spirv/generate_grammar.py ${grammars}/spirv.core.grammar.json
  VERBATIM)

# As sources of the library, these would wait for all that it links to be built.
add_custom_target(spv2wgsl_generated
  DEPENDS ${generated}/wgsl_library.inc ${generated}/spirv_grammar.inc)

# Each source is compiled once, for both libraries and the command.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cc)
add_library(spv2wgsl_objects OBJECT ${sources})
add_dependencies(spv2wgsl_objects spv2wgsl_generated)
spv2wgsl_set_flags(spv2wgsl_objects)
target_include_directories(spv2wgsl_objects PRIVATE include src ${generated})
target_link_libraries(spv2wgsl_objects PRIVATE spv2wgsl_dependencies)
set_source_files_properties(src/api/version.cc PROPERTIES
  COMPILE_DEFINITIONS SPV2WGSL_VERSION="${PROJECT_VERSION}")

add_library(spv2wgsl_static STATIC $<TARGET_OBJECTS:spv2wgsl_objects>)
target_include_directories(spv2wgsl_static PUBLIC include)
target_link_libraries(spv2wgsl_static PRIVATE spv2wgsl_dependencies)

# For tests, fuzzers and the benchmark, which reach behind the public API.
add_library(spv2wgsl_internal INTERFACE)
target_include_directories(spv2wgsl_internal INTERFACE include src)
target_link_libraries(spv2wgsl_internal INTERFACE spv2wgsl_static spv2wgsl_dependencies)

if(SPV2WGSL_INSTALL OR BUILD_SHARED_LIBS)
  add_library(spv2wgsl_shared SHARED $<TARGET_OBJECTS:spv2wgsl_objects>)
  spv2wgsl_drop_unused_code(spv2wgsl_shared)
  set_target_properties(spv2wgsl_shared PROPERTIES
    OUTPUT_NAME spv2wgsl
    EXPORT_NAME spv2wgsl
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(spv2wgsl_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(spv2wgsl_shared PRIVATE spv2wgsl_dependencies)
  if(WIN32)
    target_compile_definitions(spv2wgsl_objects PRIVATE SPV2WGSL_BUILDING_SHARED)
  elseif(NOT APPLE)
    target_link_options(spv2wgsl_shared PRIVATE
      LINKER:--version-script=${PROJECT_SOURCE_DIR}/tools/cmake/exports.map)
  endif()
endif()

if(BUILD_SHARED_LIBS)
  add_library(spv2wgsl::spv2wgsl ALIAS spv2wgsl_shared)
else()
  add_library(spv2wgsl::spv2wgsl ALIAS spv2wgsl_static)
endif()

if(SPV2WGSL_BUILD_COMMAND)
  add_subdirectory(tools/spv2wgsl)
endif()
if(SPV2WGSL_BUILD_BENCH)
  add_subdirectory(tools/bench)
endif()
if(SPV2WGSL_BUILD_FUZZERS)
  add_subdirectory(fuzzers)
endif()
if(SPV2WGSL_INSTALL)
  include(tools/cmake/install.cmake)
endif()
if(SPV2WGSL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
