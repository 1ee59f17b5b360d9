// Arithmetic, comparisons and bit operations of the core instruction set. Most mean the same in a
// shader; those that only kernels have are expanded.
#include <algorithm>
#include <utility>

#include "legalize/producers/kernel/floats.h"
#include "legalize/producers/kernel/integers.h"
#include "legalize/producers/kernel/lowering.h"
#include "spirv/unified1/OpenCL.std.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// Whether it works lane by lane and stays as it is, unless it is among those handled before.
bool IsLaneByLane(spv::Op op) {
  return IsOneOf(op, OpSNegate, OpFNegate, OpIAdd, OpFAdd, OpISub, OpFSub, OpIMul, OpFMul, OpFDiv,
                 OpVectorTimesScalar, OpBitwiseOr, OpBitwiseXor, OpBitwiseAnd, OpNot) ||
         spirv::IsIntegerDivision(op) || spirv::IsExtendedArithmetic(op) || spirv::IsShift(op) ||
         spirv::ClassOf(op) == spirv::OpClass::kRelationalAndLogical;
}

constexpr spv::Op kExpanded[] = {OpIsFinite, OpIsNormal,  OpSignBitSet, OpLessOrGreater,
                                 OpOrdered,  OpUnordered, OpBitCount,   OpBitReverse};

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
Id Reduce(Lowering& l, const spirv::Instruction& instruction, const Ids& operands,
          spv::Op combine) {
  const Id type = l.types.Lower(instruction.type);
  const Shape& shape = l.in.ShapeOfValue(As<spirv::Unary>(instruction).operand);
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

Term Expand(spv::Op op, const Term& a, const Term& b) {
  if (op == OpBitCount) return CountOnes(a);
  if (op == OpBitReverse) return ReverseBits(a);
  if (op == OpSignBitSet) return a.ToInteger().IsNegative();
  const bool on_halves = a.bits() == 16;
  const uint32_t infinity = on_halves ? 0x7c00 : 0x7f800000;
  const uint32_t least_normal = on_halves ? 0x400 : 0x800000;
  const auto magnitude = [&](const Term& x) {
    return x.ToInteger() & (infinity | (least_normal - 1));
  };
  if (op == OpIsFinite) return magnitude(a) < infinity;
  if (op == OpIsNormal) return magnitude(a) - least_normal < infinity - least_normal;
  if (op == OpLessOrGreater) return a.Test(OpFOrdNotEqual, b);
  const Term ordered = (magnitude(a) < infinity + 1) & (magnitude(b) < infinity + 1);
  return op == OpOrdered ? ordered : ~ordered;
}

// OpFMod's remainder, from OpFRem's.
Term WithSignOf(const Term& divisor, const Term& rest) {
  const Term differs = (rest.ToInteger() ^ divisor.ToInteger()).IsNegative();
  return (differs & ~Equal(rest.ToInteger() << 1, 0)).Choose(rest.Apply(OpFAdd, divisor), rest);
}

Id Unchanged(Lowering& l, const spirv::Instruction& instruction, Id type, const Ids& operands) {
  const spv::Op op = instruction.op;
  if (operands.size() == 2 && l.narrowing.IsSmall(operands[0]) &&
      l.narrowing.IsSmall(operands[1])) {
    for (const auto& [wide, narrow] : kUnsignedComparisons) {
      if (op != wide) continue;
      return l.out.Emit(narrow, type, {l.narrowing.Low(operands[0]), l.narrowing.Low(operands[1])});
    }
  }
  const Id result = l.out.Emit(op, type, operands);
  return l.out.IsFloat(l.out.TypeId(operands[0])) ? l.fast_math.Mark(result, instruction) : result;
}

}  // namespace

std::optional<Id> LowerArithmetic(Lowering& l, const spirv::Instruction& instruction) {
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
  if (std::ranges::count(kExpanded, op) != 0) {
    return l.PerQuad(instruction.type, operands(), [&](Id type, const Ids& parts) {
      const Id result = Expand(op, Term(l.out, parts.front()), Term(l.out, parts.back())).id();
      return l.out.IsBool(type) ? result : l.out.Resize(result, l.out.Bits(type));
    });
  }
  if (op == OpFRem || op == OpFMod || (op == OpFDiv && !l.fast_math.IsRelaxed(instruction))) {
    return l.PerQuad(instruction.type, operands(), [&](Id type, const Ids& parts) {
      if (op == OpFDiv) return Divide(l.out, parts[0], parts[1]);
      const Id rest = ComputeMath(l.out, {OpenCLLIB::Fmod, type, parts}).first;
      return op == OpFRem ? rest : WithSignOf(Term(l.out, parts[1]), Term(l.out, rest)).id();
    });
  }
  // Two results of eight lanes or more have no place in a struct of two vectors.
  const bool loses_lanes = l.in.ShapeOfValue(As<spirv::Binary>(instruction).left).wide() &&
                           !l.in.shape(instruction.type).wide();
  if (!IsLaneByLane(op) || loses_lanes) return std::nullopt;
  return l.PerQuad(instruction.type, operands(), [&](Id type, const Ids& parts) {
    return Unchanged(l, instruction, type, parts);
  });
}

}  // namespace spv2wgsl::legalize::kernel
