// SPIRV-Tools' validator: what it is asked, and how its verdict becomes a diagnostic.
#ifndef SPV2WGSL_VALIDATE_VALIDATOR_H_
#define SPV2WGSL_VALIDATE_VALIDATOR_H_

#include <cstdint>
#include <span>

#include "cfg/graph.h"
#include "spirv/module.h"
#include "spv2wgsl/options.h"
#include "support/diagnostics.h"

namespace spv2wgsl::validate {

enum class Rules {
  kUniversal,
  kVulkan,
  // Stops without complaint at the first fault in control flow. The validator checks each
  // instruction before control flow, and dominance, decorations and interfaces after it.
  kVulkanBeforeControlFlow,
};

struct Subject {
  const spirv::Module& module;
  // What it was loaded from, which has faults of layout that it has not. Empty once a pass has run.
  std::span<const uint32_t> words = {};
  std::span<const cfg::Graph> graphs = {};  // See `CheckValidationCost`.
};

// Returns false after reporting an error, also if validation would take too long.
bool RunValidator(const Subject& subject, Rules rules, const Limits& limits,
                  Diagnostics& diagnostics);

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_VALIDATOR_H_
