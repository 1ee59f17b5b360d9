# A project that adopts spv2wgsl: from an installation or, given GIT_URL, with FetchContent.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(spv2wgsl GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(spv2wgsl)
else()
  find_package(spv2wgsl 0.1 REQUIRED COMPONENTS static)
  add_executable(c_static main.c)
  target_link_libraries(c_static PRIVATE spv2wgsl::static)
endif()

add_executable(c_client main.c)
set_target_properties(c_client PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(c_client PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(c_client PRIVATE spv2wgsl::spv2wgsl)

add_executable(cpp_client main.cc)
target_compile_features(cpp_client PRIVATE cxx_std_20)
target_link_libraries(cpp_client PRIVATE spv2wgsl::spv2wgsl)

spv2wgsl_translate(shaders SHADERS shader.comp.spv OUTPUT_DIR wgsl OPTIONS_FILE options.json REFLECT)
