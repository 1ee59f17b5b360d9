find_package(GTest REQUIRED)

# One test program for each folder of C++ tests. Each runs in the root of the checkout.
foreach(folder IN ITEMS allocation api cfg emit interface legalize load spirv validate wgsl)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${folder}/*.cc)
  if(tests)
    add_executable(${folder}_test ${tests})
    spv2wgsl_set_flags(${folder}_test)
    set_target_properties(${folder}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_include_directories(${folder}_test PRIVATE .)
    target_link_libraries(${folder}_test PRIVATE spv2wgsl_internal GTest::gmock GTest::gtest_main)
    add_test(NAME ${folder} COMMAND ${folder}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()

add_subdirectory(exec)
