// Words to opt's IR, and the validator's verdict on them.
#ifndef SPV2WGSL_LOAD_LOAD_H_
#define SPV2WGSL_LOAD_LOAD_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "load/diagnostics.h"
#include "load/module.h"
#include "spv2wgsl/options.h"

namespace spv2wgsl::load {

// Checks the header, the instructions' framing and every limit but that on control flow. Gives the
// words to load: in the host's byte order, with debug information reduced, and without capabilities
// that SPIRV-Tools does not know. They are `words` or live in `storage`. Empty after an error.
std::span<const uint32_t> Screen(std::span<const uint32_t> words, const Limits& limits,
                                 Diagnostics& diagnostics, std::vector<uint32_t>& storage);

// Parses screened words. Returns null after reporting an error.
std::unique_ptr<spvtools::opt::IRContext> Load(std::span<const uint32_t> words,
                                               Diagnostics& diagnostics);

std::vector<uint32_t> ToBinary(const spvtools::opt::IRContext& context);

enum class Rules {
  kUniversal,
  kVulkan,
  // Stops without complaint at the first fault in control flow. The validator checks each
  // instruction before control flow, and dominance, decorations and interfaces after it.
  kVulkanBeforeControlFlow,
};

// `module` holds `words`, and locates the error. Returns false after one.
bool Validate(std::span<const uint32_t> words, const Module& module, Rules rules,
              Diagnostics& diagnostics);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_LOAD_H_
