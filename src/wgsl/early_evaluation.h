// What WGSL's evaluation at shader creation and pipeline creation would make of an expression.
#ifndef SPV2WGSL_WGSL_EARLY_EVALUATION_H_
#define SPV2WGSL_WGSL_EARLY_EVALUATION_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "wgsl/ast.h"

namespace spv2wgsl::wgsl {

// The bits of an operation on two integers, if it is defined. A comparison gives 0 or 1.
std::optional<uint32_t> FoldIntegers(Op op, bool is_signed, uint32_t a, uint32_t b);

// Each returns the index of an operand that must be hidden until run time, if WGSL could otherwise
// reject the expression.
std::optional<size_t> OperandToHide(Op op, const Expr* left, const Expr* right);
std::optional<size_t> OperandToHide(const Builtin& builtin, Exprs args);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_EARLY_EVALUATION_H_
