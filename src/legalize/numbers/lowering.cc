#include "legalize/numbers/lowering.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "spirv/constant_folder.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize::numbers {

using enum spv::Op;
using spirv::As;
using spirv::Instruction;
using spirv::Node;
using spirv::Shape;

bool Lowering::IsDeclared(const spirv::Module& module, Widths widths) {
  return std::ranges::any_of(module.globals(), [&](const Instruction& inst) {
    return inst.op == OpTypeInt && widths(As<spirv::TypeNumber>(inst).width);
  });
}

std::unique_ptr<spirv::Module> Lowering::Run(const Rule& rule) {
  out.ForEachInFunctions([&](Node& inst) {
    if (!notes.library_functions.contains(out.cursor.function->id())) Lower(inst, rule);
  });
  for (const Node& global : out.section(spirv::Section::kGlobals)) {
    if (global.op != OpSpecConstantOp || notes.constant_functions.contains(global.id)) continue;
    LowerConstant(global, rule);
  }
  return out.Finish();
}

bool Lowering::Touches(const Instruction& inst) const {
  bool touches = Concerns(inst.type);
  spirv::ForEachId(out, inst, [&](Id id) { touches |= ConcernsValue(id); });
  return touches;
}

bool Lowering::Lower(Node& inst, const Rule& rule) {
  if (!Touches(inst)) return false;
  Node& first = spirv::IsMerge(inst.previous().op) ? inst.previous() : inst;
  const Node& before = first.previous();
  out.cursor = {&first, out.cursor.function, inst.origin};
  if (!rule(inst)) return false;
  for (Node* step = &before.next(); step != &first; step = &step->next()) Lower(*step, rule);
  Lower(inst, rule);
  return true;
}

void Lowering::LowerConstant(const Instruction& constant, const Rule& rule) {
  const Instruction operation = As<spirv::SpecConstantOp>(constant).operation;
  using enum spirv::OpClass;
  constexpr spirv::OpClass kComputable[] = {kArithmetic, kBit, kComposite, kConversion,
                                            kRelationalAndLogical};
  if (std::ranges::count(kComputable, spirv::ClassOf(operation.op)) == 0 || !Touches(operation)) {
    return;
  }
  out.cursor.origin = constant.origin;
  spirv::Rewriter::Function& function = out.BeginFunction(constant.type);
  out.UpdateSignature(function);
  out.BeginBlock();
  const Id result = out.Emit(operation.op, constant.type, operation.From(0));
  out.Emit(OpReturnValue, 0, {result});
  function.removed = !Lower(*out.Find(result), rule) && !notes.refusals.contains(result);
  if (!function.removed) notes.constant_functions[constant.id] = function.id();
}

Shape Lowering::ShapeOf(Id type) const {
  const Shape shape = spirv::ShapeOf(out, type);
  return shape.IsMatrix() ? Shape{} : shape;
}

bool Lowering::Concerns(Id type) const {
  const Shape shape = ShapeOf(type);
  return shape.Of(OpTypeInt) && widths_(shape.bits);
}

bool Lowering::IsSigned(Id type, Sign sign) const {
  return sign == Sign::kDeclared ? ShapeOf(type).is_signed : sign == Sign::kSigned;
}

Id Lowering::WordsType(uint32_t count, bool is_signed) {
  return out.VectorType(out.IntType(32, is_signed), count);
}

Id Lowering::WordsLike(Id type, Sign sign) {
  return WordsType(ShapeOf(type).rows, IsSigned(type, sign));
}

Id Lowering::Note(Id step) {
  notes.intermediates.insert(step);
  return step;
}

Id Lowering::Keep(Id step) {
  notes.intermediates.erase(step);
  return step;
}

Id Lowering::Component(Id value, uint32_t index) {
  const Id type = out[value].type;
  return out.Scalar(type) == type ? value
                                  : Step(OpCompositeExtract, out.Scalar(type), {value, index});
}

Id Lowering::Componentwise(Id type, const std::function<Id(uint32_t)>& make) {
  if (out.Scalar(type) == type) return make(0);
  std::vector<Id> parts;
  for (uint32_t i = 0; i < ShapeOf(type).rows; ++i) parts.push_back(make(i));
  return Step(OpCompositeConstruct, type, parts);
}

Id Lowering::Resize(Id value, Id type, Sign sign) {
  const Shape from = ShapeOfValue(value);
  const Shape to = ShapeOf(type);
  if (from == to) return value;
  if (from.bits == to.bits) return Step(OpBitcast, type, {value});
  if (to.bits == 32 && to.rows == 1 && spirv::IsOneOf(out[value].op, OpConstant, OpConstantNull)) {
    return out.Constant(type, spirv::Extend(spirv::LiteralBits(out, value).value_or(0), from.bits,
                                            IsSigned(out[value].type, sign)));
  }
  const bool is_signed = to.bits < from.bits ? to.is_signed : IsSigned(out[value].type, sign);
  if (is_signed || !to.is_signed) return Step(is_signed ? OpSConvert : OpUConvert, type, {value});
  // OpUConvert gives only unsigned types.
  const Id unsigned_type = out.VectorType(out.IntType(to.bits, false), to.rows);
  return Step(OpBitcast, type, {Step(OpUConvert, unsigned_type, {value})});
}

Id Lowering::ConstantToWords(Id id, Sign sign) {
  const Instruction& constant = out[id];
  const Shape shape = ShapeOfValue(id);
  const Id type = WordsLike(constant.type, sign);
  if (constant.op == OpConstant) return Resize(id, type, sign);
  if (spirv::IsOneOf(constant.op, OpConstantNull, OpUndef)) return out.Constant(type, 0);
  const auto derive = [&](Id result, spirv::Words operands) {
    return out.Declare(OpSpecConstantOp, result, operands);
  };
  if (shape.rows == 1) {
    // A constant cannot use OpUConvert before SPIR-V 1.4.
    const Id word = derive(type, {spirv::Word(OpSConvert), id});
    if (shape.bits > 32 || IsSigned(constant.type, sign)) return word;
    return derive(type, {spirv::Word(OpBitwiseAnd), word, out.Uint((1U << shape.bits) - 1)});
  }
  std::vector<Id> parts;
  for (uint32_t i = 0; i < shape.rows; ++i) {
    const Id part =
        constant.op != OpSpecConstantOp
            ? constant[i]
            : derive(out.Scalar(constant.type), {spirv::Word(OpCompositeExtract), id, i});
    parts.push_back(ConstantToWords(part, sign));
  }
  return spirv::IsSpecConstant(constant.op) ? out.Declare(OpSpecConstantComposite, type, parts)
                                            : out.Shared(OpConstantComposite, type, parts);
}

bool Lowering::Define(Node& inst, Id value) {
  // They may stand only on arithmetic.
  for (const auto promise : {spv::Decoration::NoSignedWrap, spv::Decoration::NoUnsignedWrap}) {
    if (out.original().Has(inst.id, promise)) out.Undecorate(inst.id, promise);
  }
  Node& last = inst.previous();
  if (last.id == value && value > inst.id && notes.intermediates.erase(value) != 0) {
    out.Replace(inst, last.op, last.From(0));
    last.Remove();
  } else {
    out.Replace(inst, OpCopyObject, {value});
  }
  return true;
}

bool Lowering::ResizeOperands(Node& inst) {
  bool changed = false;
  for (const Operation::Operand& operand : OperationOf(out, inst).operands) {
    const Id id = inst[operand.position];
    if (!ConcernsValue(id)) continue;
    const bool is_constant = operand.stays_constant && spirv::IsConstant(out[id].op);
    out.SetOperand(inst, operand.position,
                   is_constant ? ConstantToWords(id, operand.sign) : ToWords(id, operand.sign));
    changed = true;
  }
  return changed;
}

bool Lowering::WorkInWords(Node& inst, const std::function<Id(Id)>& mend) {
  const Operation operation = OperationOf(out, inst);
  const bool changed = ResizeOperands(inst);
  if (!operation.computes_result || !Concerns(inst.type)) return changed;
  const Id result = Step(inst.op, WordsLike(inst.type, operation.sign), inst.From(0));
  return Define(inst, Resize(mend ? mend(result) : result, inst.type, operation.sign));
}

}  // namespace spv2wgsl::legalize::numbers
