#include "legalize/numbers/narrow_integers.h"

#include "legalize/numbers/lowering.h"
#include "spirv/constant_folder.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize {
namespace {

using enum spv::Op;
using numbers::Lowering;
using numbers::Sign;
using spirv::As;
using spirv::IsOneOf;
using spirv::Node;

bool IsNarrow(uint32_t bits) { return bits < 32; }

bool LowerSwitch(Lowering& l, Node& inst) {
  const Id selector = As<spirv::Switch>(inst).selector;
  const spirv::Shape shape = l.ShapeOfValue(selector);
  l.out.SetOperand(inst, 0, l.ToWords(selector, Sign::kDeclared));
  // A valid literal fills its word already, but validation may be off.
  const auto choice = As<spirv::Switch>(inst);
  for (uint32_t i = 0; i < choice.Count(shape.bits); ++i) {
    const uint64_t literal =
        spirv::Extend(choice.Literal(i, shape.bits), shape.bits, shape.is_signed);
    l.out.SetOperand(inst, spirv::Switch::Position(i, shape.bits), static_cast<uint32_t>(literal));
  }
  return true;
}

// The whole sum, difference or product fits in 32 bits, with the second result above the first.
bool LowerExtendedArithmetic(Lowering& l, Node& inst) {
  const auto operands = As<spirv::Binary>(inst);
  const Id type = l.out[operands.left].type;
  const Id words = l.WordsLike(type, Sign::kUnsigned);
  const Sign sign = inst.op == OpSMulExtended ? Sign::kSigned : Sign::kUnsigned;
  const Id a = l.Keep(l.Resize(l.ToWords(operands.left, sign), words, sign));
  const Id b = l.Keep(l.Resize(l.ToWords(operands.right, sign), words, sign));
  const spv::Op sum = inst.op == OpIAddCarry ? OpIAdd : OpISub;
  const Id whole = l.out.Emit(spirv::IsExtendedMultiply(inst.op) ? OpIMul : sum, words, {a, b});
  // A borrow sets every bit above the difference.
  const uint32_t shift = inst.op == OpISubBorrow ? 31 : l.ShapeOf(type).bits;
  const Id above = l.Step(OpShiftRightLogical, words, {whole, l.out.Constant(words, shift)});
  const Id low = l.Keep(l.Resize(whole, type, sign));
  const Id high = l.Keep(l.Resize(above, type, sign));
  return l.Define(inst, l.Step(OpCompositeConstruct, inst.type, {low, high}));
}

// The few results that depend on the width, from what the instruction gives in 32 bits.
Id Mend(Lowering& l, const Node& inst, Id result) {
  const Id type = l.out[result].type;
  const uint32_t bits = l.ShapeOf(inst.type).bits;
  const auto constant = [&](uint32_t value) { return l.out.Constant(type, value); };
  if (inst.op == OpBitReverse) {
    return l.Step(OpShiftRightLogical, type, {result, constant(32 - bits)});
  }
  if (spirv::IsAccumulatingDot(inst.op)) {
    const bool is_signed = inst.op != OpUDotAccSat;
    const auto highest = static_cast<uint32_t>(spirv::Highest(bits, is_signed));
    return l.Note(l.out.EmitGlsl(is_signed ? GLSLstd450SClamp : GLSLstd450UClamp, type,
                                 {result, constant(is_signed ? ~highest : 0), constant(highest)}));
  }
  // The first invocation gets the identity, and only an unsigned one survives being cut.
  if (IsOneOf(inst.op, OpGroupNonUniformSMin, OpGroupNonUniformSMax) &&
      As<spirv::SubgroupOperation>(inst).operation == spv::GroupOperation::ExclusiveScan) {
    const bool is_minimum = inst.op == OpGroupNonUniformSMin;
    const auto highest = static_cast<uint32_t>(spirv::Highest(bits, true));
    return l.Note(l.out.EmitGlsl(is_minimum ? GLSLstd450SMin : GLSLstd450SMax, type,
                                 {result, constant(is_minimum ? highest : ~highest)}));
  }
  return result;
}

bool Lower(Lowering& l, Node& inst) {
  if (inst.op == OpSwitch) return LowerSwitch(l, inst);
  if (spirv::IsExtendedArithmetic(inst.op)) return LowerExtendedArithmetic(l, inst);
  if (spirv::IsIntegerDot(inst.op) && l.ConcernsValue(As<spirv::Binary>(inst).left)) {
    l.out.Require(spv::Capability::DotProductInputAll);
  }
  return l.WorkInWords(inst, [&](Id result) { return Mend(l, inst, result); });
}

bool Needed(const spirv::Module& module, const Context&) {
  return Lowering::IsDeclared(module, IsNarrow);
}

std::unique_ptr<spirv::Module> Run(const spirv::Module& module, Context& context) {
  Lowering lowering(module, context.notes, IsNarrow);
  return lowering.Run([&](Node& inst) { return Lower(lowering, inst); });
}

}  // namespace

constexpr Pass kLowerNarrowIntegers = {"narrow-integers", Needed, Run};

}  // namespace spv2wgsl::legalize
