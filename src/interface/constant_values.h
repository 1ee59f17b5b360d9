// The bits of scalar constants: read from text, and computed by OpSpecConstantOp.
#ifndef SPV2WGSL_INTERFACE_CONSTANT_VALUES_H_
#define SPV2WGSL_INTERFACE_CONSTANT_VALUES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "interface/environment.h"

namespace spv2wgsl::interface {

// The low `width` bits of `bits`, extended to 64.
uint64_t ZeroExtend(uint64_t bits, uint32_t width);
int64_t SignExtend(uint64_t bits, uint32_t width);

// The value of a 16 or 32-bit float.
float FloatValue(uint64_t bits, uint32_t width);

// Nothing if `text` is not a value of `type`.
std::optional<uint64_t> ParseConstant(const std::string& text, Numeric type);

// An integer or boolean operation on operands of `width` bits; nothing for any other.
std::optional<uint64_t> FoldConstant(spv::Op op, std::span<const uint64_t> operands,
                                     uint32_t width);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_CONSTANT_VALUES_H_
