#include "api/option_clashes.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "target/limits.h"
#include "target/stages.h"

namespace spv2wgsl::api {
namespace {

std::optional<std::string> FindSharedSlot(const Options& options) {
  if (options.resources.empty() && !options.draw_parameter_slot) return std::nullopt;
  std::vector<std::pair<std::optional<Slot>, std::string>> claims = {
      {options.push_constant_slot, "pushConstantSlot"},
      {options.draw_parameter_slot, "drawParameterSlot"},
  };
  for (const ResourceOptions& resource : options.resources) {
    const std::string name =
        absl::StrCat("set ", resource.from.group, ", binding ", resource.from.binding);
    claims.emplace_back(resource.to, "the resource at " + name);
    claims.emplace_back(resource.sampler_to, "the sampler at " + name);
  }

  std::map<Slot, std::string> owners;
  for (const auto& [slot, name] : claims) {
    if (!slot) continue;
    if (const auto [owner, is_new] = owners.emplace(*slot, name); !is_new) {
      return absl::StrCat(owner->second, " and ", name, " both go to group ", slot->group,
                          ", binding ", slot->binding);
    }
  }
  return std::nullopt;
}

std::optional<std::string> FindFault(const std::optional<SamplerState>& sampler) {
  if (!sampler) return std::nullopt;
  if (!(sampler->lod_min_clamp >= 0 && sampler->lod_min_clamp <= sampler->lod_max_clamp)) {
    return "a sampler's lodMinClamp must be from 0 to its lodMaxClamp";
  }
  if (sampler->max_anisotropy == 0) return "a sampler's maxAnisotropy must be at least 1";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> FindClash(const Options& options) {
  const Options defaults;
  if (options.sampler_offset != defaults.sampler_offset &&
      options.sampler_rule != SamplerRule::kOffset) {
    return R"(samplerOffset has no effect unless samplerRule is "offset")";
  }
  if (options.sampler_group_offset != defaults.sampler_group_offset &&
      options.sampler_rule != SamplerRule::kGroup) {
    return R"(samplerGroupOffset has no effect unless samplerRule is "group")";
  }
  if (options.sampler_offset == 0) return "samplerOffset 0 puts a sampler in its texture's slot";
  if (options.sampler_group_offset == 0) {
    return "samplerGroupOffset 0 puts a sampler in its texture's slot";
  }
  if (options.push_constant_slot && options.push_constants == PushConstantSpace::kImmediate) {
    return R"(pushConstantSlot has no effect when pushConstants is "immediate")";
  }
  for (const auto& [location, mode] : options.interpolation) {
    if (target::FindInterpolation(mode) == nullptr) {
      return absl::StrCat("the interpolation of location ", location, " is not one of WGSL's");
    }
  }
  if (const uint32_t count = options.sample_count.value_or(1);
      count != 1 && count != target::kMultisampleCount) {
    return "sampleCount must be 1 or 4, as in WebGPU";
  }
  if (const uint32_t count = options.work_dimensions.value_or(1); count < 1 || count > 3) {
    return "workDimensions must be 1, 2 or 3";
  }
  if (auto fault = FindFault(options.sampler)) return fault;
  for (const ResourceOptions& resource : options.resources) {
    if (auto fault = FindFault(resource.sampler)) return fault;
  }
  return FindSharedSlot(options);
}

}  // namespace spv2wgsl::api
