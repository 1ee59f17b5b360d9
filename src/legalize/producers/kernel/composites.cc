// Instructions that only move values: composites, shuffles, selection and bitcasts. They bridge
// flattened arrays and wide vectors.
//
//   OpCompositeExtract %float8 5          OpCompositeExtract %two_vec4 1, then 1
//   OpCompositeExtract %int_4_by_8 2 3    OpCompositeExtract %int_32 19
#include <algorithm>
#include <span>

#include "legalize/producers/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// The literal indices that select the same part of the lowered type.
Ids LowerIndices(Lowering& l, Id type, std::span<const uint32_t> indices) {
  Ids path;
  bool in_array = false;
  for (const uint32_t index : indices) {
    const Shape& shape = l.in.shape(type);
    type = index < shape.members.size() ? shape.members[index] : shape.element;
    if (shape.wide()) path.push_back(index / 4);
    if (!in_array || shape.kind != Shape::kArray) path.push_back(0);
    path.back() += shape.wide()
                       ? index % 4
                       : index * (shape.kind == Shape::kArray ? l.in.shape(type).flat_count : 1);
    in_array = shape.kind == Shape::kArray;
  }
  if (in_array && l.in.shape(type).kind == Shape::kArray) {
    l.in.Refuse("In a kernel, a row of an array of arrays as a value", "copy it with a loop");
  }
  return path;
}

Id Construct(Lowering& l, const spirv::Instruction& construct) {
  const Shape& shape = l.in.shape(construct.type);
  if (shape.kind == Shape::kArray) LowerIndices(l, construct.type, Ids{0});
  Ids parts;
  for (const Id part : construct.From(0)) {
    const Id value = l.Value(part);
    const Ids lanes = shape.kind == Shape::kVector ? l.Lanes(l.in[part].type, value) : Ids{value};
    parts.insert(parts.end(), lanes.begin(), lanes.end());
  }
  return l.FromLanes(construct.type, parts);
}

Id Shuffle(Lowering& l, const spirv::VectorShuffle& shuffle) {
  if (!l.in.shape(shuffle.inst.type).wide() && !l.in.ShapeOfValue(shuffle.first).wide() &&
      !l.in.ShapeOfValue(shuffle.second).wide()) {
    Ids operands = {l.Value(shuffle.first), l.Value(shuffle.second)};
    for (const uint32_t lane : shuffle.components)
      operands.push_back(lane == UINT32_MAX ? 0 : lane);
    return l.out.Emit(OpVectorShuffle, l.types.Lower(shuffle.inst.type), operands);
  }
  Ids all = l.Lanes(l.in[shuffle.first].type, l.Value(shuffle.first));
  for (const Id lane : l.Lanes(l.in[shuffle.second].type, l.Value(shuffle.second)))
    all.push_back(lane);
  Ids lanes;
  for (const uint32_t lane : shuffle.components) lanes.push_back(all[lane < all.size() ? lane : 0]);
  return l.FromLanes(shuffle.inst.type, lanes);
}

Id DynamicLane(Lowering& l, const spirv::Instruction& instruction) {
  Builder& out = l.out;
  const bool inserts = instruction.op == OpVectorInsertDynamic;
  const auto insert = As<spirv::VectorInsertDynamic>(instruction);
  const auto extract = As<spirv::VectorExtractDynamic>(instruction);
  const Id type = l.in[extract.vector].type;
  const Id vector = l.Value(extract.vector);
  const Id value = inserts ? l.Value(insert.component) : 0;
  const Id index = l.Index(inserts ? insert.index : extract.index);
  if (!l.in.shape(type).wide()) {
    const std::optional<uint64_t> known = out.ValueOf(index);
    if (!inserts && known && *known < l.in.shape(type).count) {
      return out.Extract(vector, static_cast<uint32_t>(*known));
    }
    return out.Emit(instruction.op, l.types.Lower(instruction.type),
                    inserts ? Ids{vector, value, index} : Ids{vector, index});
  }
  const Id copy = out.LocalVariable(out.TypeId(vector), "lanes");
  out.Store(copy, vector);
  const Id lane = out.Chain(copy, {out.WithConstant(OpShiftRightLogical, index, 2),
                                   out.WithConstant(OpBitwiseAnd, index, 3)});
  if (inserts) out.Store(lane, value);
  return out.Load(inserts ? copy : lane);
}

// Splits or joins integer lanes, the first lane lowest, until they are `bits` wide.
Ids Regroup(Builder& out, Ids lanes, uint32_t bits) {
  for (uint32_t from = out.Bits(out.TypeId(lanes[0])); from > bits && from > 8; from /= 2) {
    Ids halves;
    for (const Id lane : lanes) {
      const Id pair = out.Bitcast(out.VectorType(out.Int(from / 2), 2), lane);
      halves.insert(halves.end(), {out.Extract(pair, 0), out.Extract(pair, 1)});
    }
    lanes = halves;
  }
  for (uint32_t from = out.Bits(out.TypeId(lanes[0])); from < bits && lanes.size() > 1; from *= 2) {
    Ids joined;
    for (size_t i = 0; i + 1 < lanes.size(); i += 2) {
      const Id pair = out.Construct(out.VectorType(out.Int(from), 2), {lanes[i], lanes[i + 1]});
      joined.push_back(out.Bitcast(out.Int(from * 2), pair));
    }
    lanes = joined;
  }
  return lanes;
}

}  // namespace

std::optional<Id> LowerBitcast(Lowering& l, const spirv::Instruction& instruction) {
  if (instruction.op != OpBitcast) return std::nullopt;
  Builder& out = l.out;
  const Id operand = As<spirv::Unary>(instruction).operand;
  const Shape& from = l.in.ShapeOfValue(operand);
  const Shape& to = l.in.shape(instruction.type);
  const Id type = l.types.Lower(instruction.type);
  Id value = l.Value(operand);
  if (from.kind == Shape::kPointer) value = out.Resize(value, from.size * 8);
  if (to.kind == Shape::kPointer) return l.narrowing.Low(out.Bitcast(out.Int(to.size * 8), value));
  if (!from.wide() && !to.wide()) return out.Bitcast(type, value);
  if (from.count == to.count) {
    return l.PerQuad(instruction.type, {value},
                     [&](Id quad, const Ids& parts) { return out.Bitcast(quad, parts[0]); });
  }
  Ids lanes = l.Lanes(l.in[operand].type, value);
  for (Id& lane : lanes) lane = out.Bitcast(out.Int(out.Bits(out.TypeId(lane))), lane);
  lanes = Regroup(out, lanes, to.bits);
  for (Id& lane : lanes) {
    lane = out.Bitcast(to.kind == Shape::kVector ? l.types.Lower(to.element) : type, lane);
  }
  return l.FromLanes(instruction.type, lanes);
}

std::optional<Id> LowerComposite(Lowering& l, const spirv::Instruction& instruction) {
  Builder& out = l.out;
  switch (instruction.op) {
    case OpUndef:
      return out.Null(l.types.Lower(instruction.type));
    case OpCopyObject:
    case OpExpectKHR:
      return l.Value(As<spirv::Unary>(instruction).operand);
    case OpCompositeConstruct:
      return Construct(l, instruction);
    case OpCompositeExtract: {
      const auto extract = As<spirv::CompositeExtract>(instruction);
      Id value = l.Value(extract.composite);
      for (const uint32_t index : LowerIndices(l, l.in[extract.composite].type, extract.indices)) {
        value = out.Extract(value, index);
      }
      return value;
    }
    case OpCompositeInsert: {
      const auto insert = As<spirv::CompositeInsert>(instruction);
      Ids operands = {l.Value(insert.object), l.Value(insert.composite)};
      for (const uint32_t index : LowerIndices(l, instruction.type, insert.indices)) {
        operands.push_back(index);
      }
      return out.Emit(OpCompositeInsert, l.types.Lower(instruction.type), operands);
    }
    case OpVectorShuffle:
      return Shuffle(l, As<spirv::VectorShuffle>(instruction));
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic:
      return DynamicLane(l, instruction);
    case OpSelect: {
      const auto select = As<spirv::Select>(instruction);
      return l.PerQuad(
          instruction.type,
          {l.Value(select.condition), l.Value(select.if_true), l.Value(select.if_false)},
          [&](Id type, const Ids& parts) { return out.Emit(OpSelect, type, parts); });
    }
    default:
      return std::nullopt;
  }
}

}  // namespace spv2wgsl::legalize::kernel
