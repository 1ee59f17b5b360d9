// The values of scalar constants, and of operations on them.
#ifndef SPV2WGSL_SPIRV_CONSTANT_FOLDER_H_
#define SPV2WGSL_SPIRV_CONSTANT_FOLDER_H_

#include <cstdint>
#include <optional>
#include <span>

#include "spirv/instruction.h"

namespace spv2wgsl::spirv {

// The low `width` bits of `bits`, extended to 64.
uint64_t ZeroExtend(uint64_t bits, uint32_t width);
int64_t SignExtend(uint64_t bits, uint32_t width);

// The value of a 16 or 32-bit float.
float FloatValue(uint64_t bits, uint32_t width);

// An integer or boolean operation on operands of `width` bits; nothing for any other.
std::optional<uint64_t> FoldConstant(spv::Op op, std::span<const uint64_t> operands,
                                     uint32_t width);

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_CONSTANT_FOLDER_H_
