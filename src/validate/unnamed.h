// A shorter module for the validator. Names are about an eighth of a typical module's instructions,
// and cost it as much as any other, though it asks only that each names something.
#ifndef SPV2WGSL_VALIDATE_UNNAMED_H_
#define SPV2WGSL_VALIDATE_UNNAMED_H_

#include <cstdint>
#include <span>
#include <vector>

#include "validate/vocabulary.h"

namespace spv2wgsl::validate {

// `words`, which `module` holds, without OpName and OpMemberName. If that is valid, so is `words`.
// Empty if there are no names, or if one may be wrong or out of place.
std::vector<uint32_t> WithoutNames(std::span<const uint32_t> words, const Module& module);

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_UNNAMED_H_
