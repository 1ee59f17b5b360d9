// Words to opt's IR to `spirv::Module`.
#ifndef SPV2WGSL_LOAD_LOAD_H_
#define SPV2WGSL_LOAD_LOAD_H_

#include <cstdint>
#include <memory>
#include <span>

#include "load/locator.h"
#include "spirv/module.h"
#include "spv2wgsl/options.h"
#include "support/diagnostics.h"

namespace spv2wgsl::load {

struct Loaded {
  std::unique_ptr<spirv::Module> module;  // Null after an error.
  std::shared_ptr<UserModule> original;
  // opt's IR, which nothing reads. Freeing its many small blocks before the translation ends makes
  // malloc merge and split them again, which costs 3% of the time.
  std::shared_ptr<void> ir;
};

// Checks the limits and parses the module. From then on, `diagnostics` locates origins in it.
Loaded Load(Input input, const Limits& limits, Diagnostics& diagnostics);

// A module that SPIRV-Tools rejects may only be newer than it is. If the module plainly needs
// something that WebGPU lacks, that is the more useful thing to say. Returns whether it did.
bool ExplainByFeature(std::span<const uint32_t> words, Diagnostics& diagnostics);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_LOAD_H_
