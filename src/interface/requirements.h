// What a device must offer for a translation's pipelines to build: features, WGSL language
// features, and limits above WebGPU's defaults.
#ifndef SPV2WGSL_INTERFACE_REQUIREMENTS_H_
#define SPV2WGSL_INTERFACE_REQUIREMENTS_H_

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string_view>

#include "interface/reach.h"
#include "interface/reflection.h"
#include "interface/resources.h"

namespace spv2wgsl::interface {

struct Requirements {
  std::set<std::string_view> features;
  std::set<std::string_view> language_features;
  std::map<std::string_view, uint64_t> limits;

  // Its directives and helpers.
  void AddModule(const wgsl::Module& module);
  void AddBinding(const Binding& binding);
  void AddImmediate(uint64_t size);
  // `bindings` are those that a layout makes visible to its stage.
  void AddEntry(const EntryRecord& entry, const Reach& reach,
                std::span<const Binding* const> bindings);
};

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_REQUIREMENTS_H_
