// What a device must offer for a plan's pipelines to build: features, WGSL language features, and
// limits above WebGPU's defaults.
#ifndef SPV2WGSL_REFLECT_REQUIREMENTS_H_
#define SPV2WGSL_REFLECT_REQUIREMENTS_H_

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string_view>

#include "interface/plan.h"

namespace spv2wgsl::reflect {

struct Requirements {
  explicit Requirements(const interface::Plan& plan);

  void AddBinding(const interface::Binding& binding);
  void AddImmediate(uint64_t size);
  // `bindings` are those that a layout makes visible to its stage.
  void AddEntry(const interface::Entry& entry, std::span<const interface::Binding* const> bindings);

  std::set<std::string_view> features;
  std::set<std::string_view> language_features;
  std::map<std::string_view, uint64_t> limits;
};

}  // namespace spv2wgsl::reflect

#endif  // SPV2WGSL_REFLECT_REQUIREMENTS_H_
