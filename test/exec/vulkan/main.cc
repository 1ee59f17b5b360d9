// Runs SPIR-V on Vulkan. Each line of standard input is a Job as JSON, and gets one line of
// standard output: {"outputs": [base64...]}.
#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>

#include "absl/strings/escaping.h"
#include "exec/vulkan/execute.h"

namespace vulkan_runner {

// NOLINTBEGIN(readability-identifier-naming): nlohmann::json looks these names up.
void to_json(nlohmann::json& json, const Bytes& bytes) { json = absl::Base64Escape(bytes.data); }
void from_json(const nlohmann::json& json, Bytes& bytes) {
  if (!absl::Base64Unescape(json.get<std::string>(), &bytes.data)) Check(VK_ERROR_UNKNOWN);
}
// NOLINTEND(readability-identifier-naming)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Stage, stage, code, entry_point)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImageShape, view_type, format, texel_bytes, extent,
                                                layers, levels, samples, sample_copier)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Sampler, mag_filter, min_filter, mipmap_mode,
                                                address_modes, min_lod, max_lod, compare)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Descriptor, set, binding, element, type, bytes,
                                                image, sampler, attachment_index, read_back)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Attribute, location, format)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Target, location, image, write_mask)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Draw, topology, attributes, vertices, targets,
                                                depth, clear_depth, depth_compare, dual_source,
                                                vertex_count, instance_count, first_vertex,
                                                first_instance, draw_index)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Job, stages, constants, descriptors, push_constants,
                                                dispatch, draw)

}  // namespace vulkan_runner

int main() {  // NOLINT(bugprone-exception-escape): a malformed job should end the process.
  const vulkan_runner::Device device = vulkan_runner::OpenDevice();
  for (std::string line; std::getline(std::cin, line);) {
    const auto job = nlohmann::json::parse(line).get<vulkan_runner::Job>();
    std::cout << nlohmann::json{{"outputs", Execute(device, job)}} << '\n' << std::flush;
  }
  std::_Exit(0);  // Exit handlers would race the driver's threads.
}
