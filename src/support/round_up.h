#ifndef SPV2WGSL_SUPPORT_ROUND_UP_H_
#define SPV2WGSL_SUPPORT_ROUND_UP_H_

#include <cstdint>

namespace spv2wgsl {

constexpr uint64_t RoundUp(uint64_t value, uint64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace spv2wgsl

#endif  // SPV2WGSL_SUPPORT_ROUND_UP_H_
