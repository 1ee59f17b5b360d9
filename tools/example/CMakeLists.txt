# A project of its own, which uses an installed spv2wgsl. docs/embedding.md says how to run it.
cmake_minimum_required(VERSION 3.25)
project(saxpy_host LANGUAGES C)

find_package(spv2wgsl REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
find_library(WGPU_LIBRARY wgpu_native HINTS ENV WGPU_NATIVE_ROOT PATH_SUFFIXES lib REQUIRED)
find_path(WGPU_INCLUDE_DIR wgpu.h
  HINTS ENV WGPU_NATIVE_ROOT PATH_SUFFIXES include include/webgpu REQUIRED)
find_path(WEBGPU_INCLUDE_DIR webgpu.h HINTS ${WGPU_INCLUDE_DIR} ENV WEBGPU_HEADER_DIR REQUIRED)

add_executable(saxpy_host host.c gpu.c)
set_target_properties(saxpy_host PROPERTIES C_STANDARD 99)
target_include_directories(saxpy_host SYSTEM PRIVATE ${WGPU_INCLUDE_DIR} ${WEBGPU_INCLUDE_DIR})
target_link_libraries(saxpy_host PRIVATE spv2wgsl::spv2wgsl PkgConfig::cjson ${WGPU_LIBRARY})
