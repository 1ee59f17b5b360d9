// Writes OpenCL's library functions from the formulas of library.cc.
//
// A formula is a C-like expression over the arguments a, b and c:
//
//   {Round, "round", "t = Trunc(a); FAbs(a - t) >= 0.5 ? t + FSign(a) : t"}
//
// - Integers are unsigned and floats are f32. An integer literal takes the type of what it meets.
//   W is the width of `a`; SMIN and SMAX are its signed limits.
// - A capitalized function is a SPIR-V or GLSL.std.450 instruction, or a conversion. Any other is
//   another formula.
// - `x = ...;` names a value. `var x = ...;` can be assigned again, in `while (...) { ... }`.
//
// A formula with statements becomes a helper function on scalars; any other is written in place.
#ifndef SPV2WGSL_LEGALIZE_KERNEL_FORMULA_H_
#define SPV2WGSL_LEGALIZE_KERNEL_FORMULA_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "legalize/kernel/builder.h"

namespace spv2wgsl::legalize::kernel {

struct Formula {
  static constexpr uint32_t kNoInstruction = UINT32_MAX;

  uint32_t instruction = kNoInstruction;  // Its number in OpenCL.std.
  std::string_view name;
  std::string_view text;
  uint32_t only_bits = 0;  // For one width of `a`. The first row that fits a call is taken.
};

std::span<const Formula> Library();

// A scalar among vector arguments goes to every lane.
Id ApplyFormula(Builder& out, std::string_view name, Ids arguments);
// The same, but computes halves as floats, and converts the result to `type`.
Id ApplyFormulaAs(Builder& out, std::string_view name, Id type, Ids arguments);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_KERNEL_FORMULA_H_
