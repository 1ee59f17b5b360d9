#include "wgsl/early_evaluation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "target/limits.h"
#include "wgsl/builder.h"

namespace spv2wgsl::wgsl {
namespace {

// Bounds on the components of an expression that are known before run time.
struct Range {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  bool may_be_zero = false;

  void Add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
    may_be_zero |= value == 0;
  }
  double Magnitude() const { return std::max(std::abs(low), std::abs(high)); }
};

void Widen(Range& range, const Expr* expr) {
  expr = LookThrough(expr);
  if (expr->Is(ExprKind::kLiteral)) {
    if (expr->type->IsFloat()) {
      range.Add(std::bit_cast<float>(expr->bits));
    } else if (expr->type->Is(TypeKind::kI32)) {
      range.Add(static_cast<int32_t>(expr->bits));
    } else {
      range.Add(expr->bits);
    }
  } else if (expr->Is(ExprKind::kConstruct) &&
             (expr->args.empty() || expr->args[0]->type->Scalar() == expr->type->Scalar())) {
    if (expr->args.empty()) range.Add(0);
    for (const Expr* arg : expr->args) Widen(range, arg);
  } else if (expr->IsConstant()) {
    range.Add(-std::numeric_limits<double>::infinity());
    range.Add(0);
    range.Add(std::numeric_limits<double>::infinity());
  }
}

Range RangeOf(const Expr* expr) {
  Range range;
  Widen(range, expr);
  return range;
}

// Whether arithmetic on two constants certainly stays in the range of their type.
bool StaysInRange(Op op, const Expr* left, const Expr* right) {
  const Type* scalar = left->type->Scalar();
  if (left->Has(kOverridable) || right->Has(kOverridable)) {
    // Integers wrap. An override may be given the largest float, which only a factor of at most 1
    // or a term that rounding absorbs is sure to leave finite.
    if (!scalar->IsFloat()) return op != Op::kDivide && op != Op::kRemainder;
    if (scalar->Is(TypeKind::kF16) || left->type->Is(TypeKind::kMatrix) ||
        right->type->Is(TypeKind::kMatrix))
      return false;
    const double smaller = std::min(RangeOf(left).Magnitude(), RangeOf(right).Magnitude());
    if (op == Op::kMultiply) return smaller <= 1;
    return (op == Op::kAdd || op == Op::kSubtract) && smaller <= 1e15;
  }
  if (!scalar->IsFloat() || left->type->Is(TypeKind::kMatrix) ||
      right->type->Is(TypeKind::kMatrix)) {
    return false;
  }
  const double limit = scalar->Is(TypeKind::kF16) ? 100 : 1e15;
  const Range divisor = RangeOf(right);
  if (RangeOf(left).Magnitude() > limit || divisor.Magnitude() > limit) return false;
  return (op != Op::kDivide && op != Op::kRemainder) || divisor.low > 1 / limit;
}

std::optional<size_t> HideIf(bool condition, size_t operand) {
  return condition ? std::optional(operand) : std::nullopt;
}

}  // namespace

std::optional<uint32_t> FoldIntegers(Op op, bool is_signed, uint32_t a, uint32_t b) {
  const bool negative = is_signed && static_cast<int32_t>(a | b) < 0;
  const uint32_t bias = is_signed ? 1U << 31 : 0;
  const bool less = (a ^ bias) < (b ^ bias);
  if (op == Op::kLess || op == Op::kGreaterEqual) return less == (op == Op::kLess);
  if (op == Op::kLessEqual || op == Op::kGreater) return (less || a == b) == (op == Op::kLessEqual);
  if (op == Op::kEqual || op == Op::kNotEqual) return (a == b) == (op == Op::kEqual);
  if (op == Op::kAdd) return a + b;
  if (op == Op::kSubtract) return a - b;
  if (op == Op::kMultiply) return a * b;
  if (op == Op::kAnd) return a & b;
  if (op == Op::kOr) return a | b;
  if (op == Op::kXor) return a ^ b;
  if (op == Op::kShiftLeft && b < 32) return a << b;
  if (op == Op::kShiftRight && b < 32 && !negative) return a >> b;
  if (op == Op::kDivide && b != 0 && !negative) return a / b;
  if (op == Op::kRemainder && b != 0 && !negative) return a % b;
  return std::nullopt;
}

std::optional<size_t> OperandToHide(Op op, const Expr* left, const Expr* right) {
  const bool constant = left->IsConstant() && right->IsConstant();
  if (IsShift(op)) {
    return HideIf(RangeOf(right).high >= 32 || (constant && op == Op::kShiftLeft), 1);
  }
  if ((op == Op::kDivide || op == Op::kRemainder) && right->type->IsInteger()) {
    const Range divisor = RangeOf(right);
    return HideIf(divisor.may_be_zero || (constant && divisor.low < 0), 1);
  }
  return HideIf(constant && IsArithmetic(op) && !StaysInRange(op, left, right), 1);
}

std::optional<size_t> OperandToHide(const Builtin& builtin, Exprs args) {
  const size_t count = args.size();
  if (count == 0) return std::nullopt;
  const auto constant = [&](size_t index) { return args[index]->IsConstant(); };
  if (std::all_of(args.begin(), args.end(), [](const Expr* arg) { return arg->IsConstant(); }) &&
      builtin.early != fn::kTotal) {
    // The operand that a rule below would also choose.
    return builtin.early == fn::kEdges || builtin.early == fn::kConstantLane ? 0 : count - 1;
  }
  if (count == 3 && builtin.early == fn::kBounds && constant(1) && constant(2)) {
    return HideIf(RangeOf(args[1]).high > RangeOf(args[2]).low, 2);
  }
  if (count == 3 && builtin.early == fn::kEdges && constant(0) && constant(1)) {
    const Range low = RangeOf(args[0]);
    const Range high = RangeOf(args[1]);
    const double largest = args[0]->type->Scalar()->size == 2 ? target::kLargestHalf
                                                              : std::numeric_limits<float>::max();
    return HideIf(low.high >= high.low || high.high - low.low > largest, 0);
  }
  if (count == 2 && builtin.early == fn::kExponent && constant(1)) {
    return HideIf(RangeOf(args[1]).high > (args[0]->type->Scalar()->size == 2 ? 16 : 128), 1);
  }
  if (count >= 3 && builtin.early == fn::kBitField && constant(count - 2) && constant(count - 1)) {
    return HideIf(RangeOf(args[count - 2]).high + RangeOf(args[count - 1]).high > 32, count - 1);
  }
  if (count == 2 && builtin.early == fn::kLane && constant(1)) {
    const Range lane = RangeOf(args[1]);
    return HideIf(lane.low < 0 || lane.high >= target::kMaxSubgroupSize, 1);
  }
  return std::nullopt;
}

}  // namespace spv2wgsl::wgsl
