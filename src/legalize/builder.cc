#include "legalize/builder.h"

#include <array>

#include "spirv/constant_folder.h"
#include "spirv/shape.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize {
namespace {

using spirv::As;
using spirv::IsOneOf;
using spirv::Word;
using enum spv::Op;

Ids WithAccess(Ids operands, bool is_volatile) {
  if (is_volatile) operands.push_back(Word(spv::MemoryAccessMask::Volatile));
  return operands;
}

bool IsLogicalShift(spv::Op op) { return IsOneOf(op, OpShiftLeftLogical, OpShiftRightLogical); }

// What addresses are made of. A pass branches on whether those are known; the rest stays as
// written.
bool IsWorthFolding(spv::Op op, uint64_t right) {
  return IsOneOf(op, OpIAdd, OpISub, OpIMul, OpBitwiseAnd) || (IsLogicalShift(op) && right < 32);
}

// `body` leaves a block open, and ends the loop by a branch to the label that it is given.
void WriteLoop(Builder& out, const std::function<void(Id)>& body) {
  const Id header = out.NewId();
  const Id first = out.NewId();
  const Id again = out.NewId();
  const Id after = out.NewId();
  out.Emit(OpBranch, 0, {header});
  out.BeginBlock(header);
  out.Emit(OpLoopMerge, 0, {after, again, Word(spv::LoopControlMask::MaskNone)});
  out.Emit(OpBranch, 0, {first});
  out.BeginBlock(first);
  body(after);
  out.Emit(OpBranch, 0, {again});
  out.BeginBlock(again);
  out.Emit(OpBranch, 0, {header});
  out.BeginBlock(after);
}

}  // namespace

Id Builder::Int(uint32_t bits) {
  if (bits == 8) Require(spv::Capability::Int8);
  if (bits == 16) Require(spv::Capability::Int16);
  if (bits == 64) Require(spv::Capability::Int64);
  return IntType(bits, /*is_signed=*/false);
}

Id Builder::Float(uint32_t bits) {
  if (bits == 16) Require(spv::Capability::Float16);
  if (bits == 64) Require(spv::Capability::Float64);
  return FloatType(bits);
}

Id Builder::ArrayType(Id element, uint32_t length) {
  return Shared(OpTypeArray, 0, {element, Uint(length)});
}

Id Builder::Scalar(Id type) const {
  return (*this)[type].op == OpTypeVector ? As<spirv::TypeVector>((*this)[type]).component : type;
}

uint32_t Builder::Lanes(Id type) const {
  return (*this)[type].op == OpTypeVector ? As<spirv::TypeVector>((*this)[type]).count : 1;
}

uint32_t Builder::Bits(Id type) const {
  const spirv::Instruction& lane = (*this)[Scalar(type)];
  return spirv::IsNumberType(lane.op) ? As<spirv::TypeNumber>(lane).width : 0;
}

Id Builder::Part(Id type, uint32_t member) const { return spirv::PartType(*this, type, member); }

Id Builder::Null(Id type) {
  return Bits(type) != 0 ? Constant(type, 0) : Shared(OpConstantNull, type, {});
}

std::optional<uint64_t> Builder::ValueOf(Id scalar) const {
  const spirv::Instruction& inst = (*this)[scalar];
  const uint32_t width = Bits(inst.type);
  if (inst.op != OpConstant || width == 0 || width > 64) return std::nullopt;
  return spirv::LiteralBits(*this, scalar);
}

Id Builder::Override(std::string_view name, uint32_t spec_id, uint32_t value) {
  const Id id = Declare(OpSpecConstant, UintType(), {value});
  Name(id, name);
  Decorate(id, spv::Decoration::SpecId, {spec_id});
  return id;
}

void Builder::Bind(Id variable, uint32_t set, uint32_t binding) {
  Decorate(variable, spv::Decoration::DescriptorSet, {set});
  Decorate(variable, spv::Decoration::Binding, {binding});
}

void Builder::MemberOffset(Id type, uint32_t member, uint32_t offset) {
  Decorate(type, spv::Decoration::Offset, {offset}, member);
}

Id Builder::Load(Id pointer, bool is_volatile) {
  return Emit(OpLoad, As<spirv::TypePointer>(TypeOf(pointer)).pointee,
              WithAccess({pointer}, is_volatile));
}

void Builder::Store(Id pointer, Id value, bool is_volatile) {
  Emit(OpStore, 0, WithAccess({pointer, value}, is_volatile));
}

Id Builder::Chain(Id base, const Ids& path) {
  if (path.empty()) return base;
  const auto pointer = As<spirv::TypePointer>(TypeOf(base));
  Id type = pointer.pointee;
  Ids operands = {base};
  for (const Id index : path) {
    type = Part(type, static_cast<uint32_t>(ValueOf(index).value_or(0)));
    operands.push_back(index);
  }
  return Emit(OpAccessChain, PointerType(pointer.storage, type), operands);
}

Id Builder::Compare(spv::Op op, Id left, Id right) {
  return Emit(op, Like(TypeId(left), BoolType()), {left, right});
}

Id Builder::Select(Id condition, Id if_true, Id if_false) {
  return Emit(OpSelect, TypeId(if_true), {condition, if_true, if_false});
}

Id Builder::Binary(spv::Op op, Id left, Id right) {
  const Id type = TypeId(left);
  const std::optional<uint64_t> a = ValueOf(left);
  const std::optional<uint64_t> b = ValueOf(right);
  if (a && b && IsWorthFolding(op, *b)) {
    return Constant(type, *spirv::FoldConstant(op, std::array{*a, *b}, Bits(type)));
  }
  if ((op == OpIAdd && a == 0) || (op == OpIMul && a == 1)) return right;
  if ((b == 0 && (op == OpIAdd || IsLogicalShift(op))) || (op == OpIMul && b == 1)) return left;
  if (op == OpBitwiseAnd && b && spirv::SignExtend(*b, Bits(TypeId(right))) == -1) return left;
  return Emit(op, type, {left, right});
}

Id Builder::WithConstant(spv::Op op, Id left, uint64_t right) {
  const Id type = TypeId(left);
  return Binary(op, left, Constant(IsLogicalShift(op) ? Like(type, UintType()) : type, right));
}

Id Builder::Extract(Id composite, uint32_t index) {
  const spirv::Instruction& inst = (*this)[composite];
  const Id type = Part(inst.type, index);
  if (inst.op == OpConstantNull) return Null(type);
  // A vector may also be constructed from shorter ones.
  const bool lists_parts =
      IsOneOf(inst.op, OpCompositeConstruct, OpConstantComposite) && inst.size >= Lanes(inst.type);
  return lists_parts ? inst[index] : Emit(OpCompositeExtract, type, {composite, index});
}

Id Builder::Construct(Id type, const Ids& parts) {
  if (parts.size() == 1 && TypeId(parts[0]) == type) return parts[0];
  return Emit(OpCompositeConstruct, type, parts);
}

Id Builder::Splat(Id value, uint32_t lanes) {
  if (Lanes(TypeId(value)) == lanes) return value;
  return Construct(VectorType(TypeId(value), lanes), Ids(lanes, value));
}

Id Builder::Bitcast(Id type, Id value) {
  return TypeId(value) == type ? value : Emit(OpBitcast, type, {value});
}

Id Builder::Resize(Id value, uint32_t bits, bool is_signed) {
  const Id from = TypeId(value);
  if (Bits(from) == bits) return value;
  if (IsFloat(from)) return Emit(OpFConvert, Like(from, Float(bits)), {value});
  const spv::Op op = is_signed && bits > Bits(from) ? OpSConvert : OpUConvert;
  if (const auto known = ValueOf(value)) {
    return Constant(Int(bits), *spirv::FoldConstant(op, std::array{*known}, Bits(from)));
  }
  return Emit(op, Like(from, Int(bits)), {value});
}

Id Builder::Call(std::string_view name, const Ids& variant, const Ids& arguments,
                 const std::function<Id(const Ids&)>& body) {
  Ids types;
  for (const Id argument : arguments) types.push_back(TypeId(argument));
  const Id function = SharedFunction(name, variant, types, body);
  Ids operands = {function};
  for (const Id argument : arguments) operands.push_back(argument);
  return Emit(OpFunctionCall, TypeId(function), operands);
}

void Builder::Loop(Id first, Id end, Id step, const std::function<void(Id)>& body) {
  const Id counter = LocalVariable(TypeId(first), "i");
  Store(counter, first);
  WriteLoop(*this, [&](Id after) {
    const Id inside = NewId();
    Emit(OpBranchConditional, 0, {Compare(OpULessThan, Load(counter), end), inside, after});
    BeginBlock(inside);
    body(Load(counter));
    Store(counter, Binary(OpIAdd, Load(counter), step));
  });
}

void Builder::Repeat(uint32_t count, const std::function<void(Id)>& body) {
  const Id first = Uint(0);
  const Id step = Uint(1);
  Loop(first, Uint(count), step, body);
}

void Builder::RepeatUntil(const std::function<Id()>& body) {
  WriteLoop(*this, [&](Id after) {
    const Id is_done = body();
    const Id further = NewId();
    Emit(OpBranchConditional, 0, {is_done, after, further});
    BeginBlock(further);
  });
}

void Builder::ReturnIf(Id condition, const std::function<Id()>& body) {
  const Id here = NewId();
  const Id further = NewId();
  Emit(OpSelectionMerge, 0, {further, Word(spv::SelectionControlMask::MaskNone)});
  Emit(OpBranchConditional, 0, {condition, here, further});
  BeginBlock(here);
  Return(body());
  BeginBlock(further);
}

}  // namespace spv2wgsl::legalize
