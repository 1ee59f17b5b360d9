# A project that builds SPIRV-Tools and abseil itself, as a browser or an engine would.
cmake_minimum_required(VERSION 3.25)
project(parent LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)

include(${SPV2WGSL_SOURCE_DIR}/third_party/download.cmake)
spv2wgsl_download(spirv-headers SPIRV-Headers_SOURCE_DIR)
spv2wgsl_download(spirv-tools spirv_tools)
spv2wgsl_download(abseil abseil)

set(SPIRV_SKIP_EXECUTABLES ON CACHE BOOL "")
set(ABSL_PROPAGATE_CXX_STD ON)
add_subdirectory(${spirv_tools} spirv-tools EXCLUDE_FROM_ALL)
add_subdirectory(${abseil} abseil EXCLUDE_FROM_ALL)
add_subdirectory(${SPV2WGSL_SOURCE_DIR} spv2wgsl EXCLUDE_FROM_ALL)

add_executable(client ../consumer/main.c)
target_link_libraries(client PRIVATE spv2wgsl::spv2wgsl)
