// `Translate`, with the time of each stage for the benchmark.
#ifndef SPV2WGSL_API_TRANSLATE_H_
#define SPV2WGSL_API_TRANSLATE_H_

#include <chrono>
#include <cstdint>
#include <span>

#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl {

struct StageTimes {
  std::chrono::nanoseconds prepare{};  // Limits, validation, loading, legalization and graphs.
  std::chrono::nanoseconds emit{};
  std::chrono::nanoseconds simplify{};
  std::chrono::nanoseconds write{};
};

// `times` may be null.
Result TranslateTimed(std::span<const uint32_t> words, const Options& options, StageTimes* times);

}  // namespace spv2wgsl

#endif  // SPV2WGSL_API_TRANSLATE_H_
