# The reference side of the differential test: runs SPIR-V on Vulkan with no translation.
find_package(Vulkan REQUIRED)
find_package(absl REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(vulkan_runner vulkan/device.cc vulkan/execute.cc vulkan/main.cc vulkan/pipeline.cc
                             vulkan/resources.cc)
target_compile_features(vulkan_runner PRIVATE cxx_std_20)
target_include_directories(vulkan_runner PRIVATE ..)
# Vulkan's structures are meant to be zero but for the fields that are named.
target_compile_options(vulkan_runner PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
target_link_libraries(vulkan_runner PRIVATE Vulkan::Vulkan absl::strings nlohmann_json::nlohmann_json)
set_target_properties(vulkan_runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
