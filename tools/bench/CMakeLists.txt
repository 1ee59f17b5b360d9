find_program(CARGO cargo REQUIRED)
find_package(Threads REQUIRED)

set(naga_build ${SPV2WGSL_CACHE_DIR}/naga-peer)
set(naga_library
  ${naga_build}/release/${CMAKE_STATIC_LIBRARY_PREFIX}naga_peer${CMAKE_STATIC_LIBRARY_SUFFIX})
add_custom_target(naga_peer
  COMMAND ${CARGO} build --release --quiet --target-dir ${naga_build}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/naga
  BYPRODUCTS ${naga_library}
  USES_TERMINAL)

add_executable(spv2wgsl_bench EXCLUDE_FROM_ALL bench.cc)
add_dependencies(spv2wgsl_bench naga_peer)
spv2wgsl_set_flags(spv2wgsl_bench)
set_target_properties(spv2wgsl_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(spv2wgsl_bench PRIVATE
  spv2wgsl_internal ${naga_library} Threads::Threads ${CMAKE_DL_LIBS})
