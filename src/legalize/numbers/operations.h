// How each instruction reads its integers. A move, which only carries them, reads none.
#ifndef SPV2WGSL_LEGALIZE_NUMBERS_OPERATIONS_H_
#define SPV2WGSL_LEGALIZE_NUMBERS_OPERATIONS_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "spirv/rewriter.h"

namespace spv2wgsl::legalize::numbers {

enum class Sign : uint8_t {
  kDeclared,  // As its type says. The low bits of a sum, say, are the same either way.
  kSigned,
  kUnsigned,
};

struct Operation {
  struct Operand {
    uint32_t position;
    Sign sign;
    bool stays_constant = false;  // If it is a constant, the instruction may need it to be one.
  };

  absl::InlinedVector<Operand, 4> operands;  // Some may be floats or pointers.
  bool computes_result = false;              // As opposed to moving it, or having none.
  Sign sign = Sign::kDeclared;               // Of the result.
};

// OpUConvert, OpSConvert, OpBitcast and OpSwitch are left to each pass, as is what the emitter
// refuses for any width: they read nothing here.
Operation OperationOf(const spirv::Rewriter& module, const spirv::Instruction& inst);

// Where the counts of a shift or of a bit field begin, or else the number of operands.
uint32_t FirstCount(const spirv::Instruction& inst);

// The number of an instruction of GLSL.std.450, or 0.
uint32_t GlslNumber(const spirv::Rewriter& module, const spirv::Instruction& inst);

}  // namespace spv2wgsl::legalize::numbers

#endif  // SPV2WGSL_LEGALIZE_NUMBERS_OPERATIONS_H_
