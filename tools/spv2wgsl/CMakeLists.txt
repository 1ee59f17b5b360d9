if(NOT TARGET CLI11::CLI11)
  find_package(CLI11 2.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(spv2wgsl ${sources} $<TARGET_OBJECTS:spv2wgsl_objects>)
add_executable(spv2wgsl::command ALIAS spv2wgsl)
spv2wgsl_set_flags(spv2wgsl)
spv2wgsl_drop_unused_code(spv2wgsl)
set_target_properties(spv2wgsl PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  EXPORT_NAME command)
target_include_directories(spv2wgsl PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(spv2wgsl PRIVATE
  spv2wgsl_static_abseil spv2wgsl_dependencies CLI11::CLI11 Threads::Threads)

# Loading the C++ library takes longer than translating a small shader. The sanitizers need it
# shared.
if(LINUX AND abseil_is_installed AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(spv2wgsl PRIVATE -static-libstdc++ -static-libgcc)
endif()
