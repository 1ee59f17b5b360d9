// What is checked and simplified before anything parses a module.
#ifndef SPV2WGSL_LOAD_SCREEN_H_
#define SPV2WGSL_LOAD_SCREEN_H_

#include <cstdint>
#include <span>
#include <vector>

#include "spv2wgsl/options.h"
#include "support/diagnostics.h"

namespace spv2wgsl::load {

// Checks the header, the instructions' framing and every limit but that on control flow. Gives the
// words to load: in the host's byte order, with debug information reduced, and without capabilities
// that SPIRV-Tools does not know. They are `words` or live in `storage`. Empty after an error.
std::span<const uint32_t> Screen(std::span<const uint32_t> words, const Limits& limits,
                                 Diagnostics& diagnostics, std::vector<uint32_t>& storage);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_SCREEN_H_
