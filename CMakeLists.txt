cmake_minimum_required(VERSION 3.25)
project(spv2wgsl VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_subdirectory(third_party)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cc)
add_library(spv2wgsl_static STATIC ${sources})
target_include_directories(spv2wgsl_static PUBLIC include src)
target_compile_options(spv2wgsl_static PRIVATE -Wall -Wextra)
target_link_libraries(spv2wgsl_static PUBLIC spv2wgsl_dependencies)

# One test program for each folder of test/.
find_package(GTest REQUIRED)
enable_testing()
foreach(folder IN ITEMS api cfg emit interface legalize load wgsl)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS test/${folder}/*.cc)
  if(tests)
    add_executable(${folder}_test ${tests})
    target_include_directories(${folder}_test PRIVATE test)
    target_link_libraries(${folder}_test PRIVATE spv2wgsl_static GTest::gmock GTest::gtest_main)
    add_test(NAME ${folder} COMMAND ${folder}_test)
  endif()
endforeach()
