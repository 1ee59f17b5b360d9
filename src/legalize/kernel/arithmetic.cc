// Arithmetic, comparisons and bit operations of the core instruction set. Most mean the same in a
// shader; those that only kernels have come from formulas.
#include <string_view>
#include <utility>

#include "legalize/kernel/formula.h"
#include "legalize/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// Runs of opcodes that work lane by lane and stay as they are.
constexpr std::pair<spv::Op, spv::Op> kUnchanged[] = {
    {OpSNegate, OpVectorTimesScalar},           {OpIAddCarry, OpSMulExtended}, {OpIsNan, OpIsInf},
    {OpLogicalEqual, OpFUnordGreaterThanEqual}, {OpShiftRightLogical, OpNot},
};

constexpr std::pair<spv::Op, std::string_view> kFormulas[] = {
    {OpFRem, "fmod"},
    {OpIsFinite, "isfinite"},
    {OpIsNormal, "isnormal"},
    {OpSignBitSet, "signbit"},
    {OpLessOrGreater, "islessgreater"},
    {OpOrdered, "isordered"},
    {OpUnordered, "isunordered"},
    {OpBitCount, "popcount"},
    {OpBitReverse, "reverse_bits"},
};

// How each comparison reads on two values that are not negative.
constexpr std::pair<spv::Op, spv::Op> kUnsignedComparisons[] = {
    {OpIEqual, OpIEqual},
    {OpINotEqual, OpINotEqual},
    {OpULessThan, OpULessThan},
    {OpSLessThan, OpULessThan},
    {OpULessThanEqual, OpULessThanEqual},
    {OpSLessThanEqual, OpULessThanEqual},
    {OpUGreaterThan, OpUGreaterThan},
    {OpSGreaterThan, OpUGreaterThan},
    {OpUGreaterThanEqual, OpUGreaterThanEqual},
    {OpSGreaterThanEqual, OpUGreaterThanEqual},
};

// OpAny, OpAll and OpDot: `op` on each four lanes, and `combine` across them.
Id Reduce(Lowering& l, const load::Instruction& instruction, const Ids& operands, spv::Op combine) {
  const Id type = l.types.Lower(instruction.type);
  const Shape& shape = l.in.ShapeOf(instruction[0]);
  if (!shape.wide())
    return l.fast_math.Mark(l.out.Emit(instruction.op, type, operands), instruction);
  Id total = 0;
  for (uint32_t i = 0; i < shape.count / 4; ++i) {
    Ids quads = operands;
    for (Id& quad : quads) quad = l.out.Extract(quad, i);
    const Id part = l.fast_math.Mark(l.out.Emit(instruction.op, type, quads), instruction);
    total = i == 0 ? part : l.out.Binary(combine, total, part);
  }
  return total;
}

Id Unchanged(Lowering& l, const load::Instruction& instruction, Id type, const Ids& operands) {
  const spv::Op op = instruction.op;
  if (operands.size() == 2 && l.narrowing.IsSmall(operands[0]) &&
      l.narrowing.IsSmall(operands[1])) {
    for (const auto& [wide, narrow] : kUnsignedComparisons) {
      if (op != wide) continue;
      return l.out.Emit(narrow, type, {l.narrowing.Low(operands[0]), l.narrowing.Low(operands[1])});
    }
  }
  const Id result = l.out.Emit(op, type, operands);
  return l.out.IsFloat(l.out.TypeOf(operands[0])) ? l.fast_math.Mark(result, instruction) : result;
}

}  // namespace

std::optional<Id> LowerArithmetic(Lowering& l, const load::Instruction& instruction) {
  const spv::Op op = instruction.op;
  const auto operands = [&] {
    Ids values;
    for (const Id id : instruction.From(0)) values.push_back(l.Value(id));
    return values;
  };
  if (op == OpAny || op == OpAll || op == OpDot) {
    return Reduce(l, instruction, operands(),
                  op == OpDot   ? OpFAdd
                  : op == OpAny ? OpLogicalOr
                                : OpLogicalAnd);
  }
  for (const auto& [formula_op, name] : kFormulas) {
    if (op != formula_op) continue;
    return l.PerQuad(instruction.type, operands(), [&, name = name](Id type, const Ids& parts) {
      return ApplyFormulaAs(l.out, name, type, parts);
    });
  }
  for (const auto& [first, last] : kUnchanged) {
    if (op < first || op > last) continue;
    // Two results of eight lanes or more have no place in a struct of two vectors.
    if (l.in.ShapeOf(instruction[0]).wide() && !l.in.shape(instruction.type).wide()) break;
    return l.PerQuad(instruction.type, operands(), [&](Id type, const Ids& parts) {
      return Unchanged(l, instruction, type, parts);
    });
  }
  return std::nullopt;
}

}  // namespace spv2wgsl::legalize::kernel
