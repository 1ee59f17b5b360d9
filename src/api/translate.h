// `Translate`, with the time of each stage for the benchmark.
#ifndef SPV2WGSL_API_TRANSLATE_H_
#define SPV2WGSL_API_TRANSLATE_H_

#include <cstdint>
#include <span>

#include "api/pipeline.h"
#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl {

// `times` may be null.
Result TranslateTimed(std::span<const uint32_t> words, const Options& options,
                      api::StageTimes* times);

}  // namespace spv2wgsl

#endif  // SPV2WGSL_API_TRANSLATE_H_
