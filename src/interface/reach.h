// What the WGSL of one entry point uses, with the functions that it calls. WebGPU judges a pipeline
// by this, and it can be less than the SPIR-V names: one element of an array, or half of a combined
// image sampler.
#ifndef SPV2WGSL_INTERFACE_REACH_H_
#define SPV2WGSL_INTERFACE_REACH_H_

#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "wgsl/ast.h"

namespace spv2wgsl::interface {

struct Reach {
  using Pair = std::pair<const wgsl::Symbol*, const wgsl::Symbol*>;

  absl::flat_hash_set<const wgsl::Symbol*> globals;  // Variables and functions.
  absl::flat_hash_set<std::string_view> builtins;    // Functions.
  absl::flat_hash_set<Pair> sampled;                 // Each texture with each of its samplers.
};

Reach ReachOf(const wgsl::Function& entry);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_REACH_H_
