#include "validate/relations.h"

#include <algorithm>

#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/views.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;

Id PartAlong(const Module& module, Id type, std::span<const uint32_t> path) {
  for (const uint32_t index : path) type = Part(module, type, index);
  return type;
}

bool FitsVector(const Module& module, const Instruction& inst, Shape result) {
  uint64_t count = 0;
  for (const Id id : inst.From(0).first(inst.op == OpVectorShuffle ? 2 : inst.size)) {
    const Shape part = ShapeOfValue(module, id);
    if (part != result.Resized(part.rows) || (inst.op == OpVectorShuffle && part.rows == 1))
      return false;
    count += part.rows;
  }
  if (inst.op != OpVectorShuffle) return count == result.rows;
  return inst.size - 2 == result.rows && std::ranges::all_of(inst.From(2), [&](uint32_t index) {
           return index < count || index == UINT32_MAX;
         });
}

// The second result of Modf or Frexp.
bool FitsSecond(const Instruction& inst, Shape first, Shape second) {
  const bool is_modf = inst[1] == GLSLstd450Modf || inst[1] == GLSLstd450ModfStruct;
  return is_modf ? second == first : second.Of(OpTypeInt, first.rows) && second.bits <= 32;
}

}  // namespace

bool HasAllParts(const Module& module, const Instruction& inst) {
  for (uint32_t i = 0; i < inst.size; ++i) {
    if (!SameType(module, Part(module, inst.type, i), module[inst[i]].type)) return false;
  }
  const Instruction& type = module[inst.type];
  if (type.op == OpTypeArray && module[type[1]].op != OpConstant) return true;
  return type.op != OpTypeVoid && !spirv::IsScalarType(type.op) &&
         Part(module, inst.type, inst.size) == 0;
}

bool FitsComposite(const Module& module, const Instruction& inst) {
  const Shape result = ShapeOf(module, inst.type);
  const Id first = module[inst[0]].type;
  const Shape shape = ShapeOf(module, first);
  const bool gives_vector = module[inst.type].op == OpTypeVector;
  switch (inst.op) {
    case OpVectorExtractDynamic:
      return shape.rows > 1 && result == shape.Resized(1);
    case OpVectorInsertDynamic:
      return gives_vector;
    case OpVectorShuffle:
      return gives_vector && FitsVector(module, inst, result);
    case OpCompositeConstruct:
      return gives_vector ? FitsVector(module, inst, result) : HasAllParts(module, inst);
    case OpCompositeExtract:
      return SameType(module, PartAlong(module, first, inst.From(1)), inst.type);
    case OpCompositeInsert:
      return SameType(module, PartAlong(module, inst.type, inst.From(2)), first);
    case OpSelect:
      return shape.rows == 1 || (gives_vector && shape.rows == result.rows);
    default:
      return result == shape.Resized(shape.columns, shape.rows);
  }
}

bool FitsProduct(const Module& module, const Instruction& inst) {
  const Shape result = ShapeOf(module, inst.type);
  const Shape left = ShapeOfValue(module, inst[0]);
  const Shape right = ShapeOfValue(module, inst[1]);
  if (left.bits != right.bits || left.rows == 1 || right.rows == 1) return false;
  switch (inst.op) {
    case OpVectorTimesMatrix:
      return left.rows == right.rows && result == left.Resized(right.columns);
    case OpMatrixTimesVector:
    case OpMatrixTimesMatrix:
      return left.columns == right.rows && result == left.Resized(left.rows, right.columns);
    case OpOuterProduct:
      return result == left.Resized(left.rows, right.rows);
    default:
      return result == left.Resized(1);
  }
}

bool FitsPair(const Module& module, const Instruction& inst) {
  const Instruction& type = module[inst.type];
  const Id operand = module[inst[0]].type;
  return type.op == OpTypeStruct && type.size == 2 && SameType(module, type[0], operand) &&
         SameType(module, type[1], operand);
}

bool FitsBitcast(const Module& module, const Instruction& inst) {
  if (Pointee(module, inst.type) != 0 || Pointee(module, module[inst[0]].type) != 0) return true;
  const Shape to = ShapeOf(module, inst.type);
  const Shape from = ShapeOfValue(module, inst[0]);
  return to.IsNumbers() && from.IsNumbers() && to.bits * to.rows == from.bits * from.rows;
}

bool FitsMemory(const Module& module, const Instruction& inst) {
  const Id pointee = Pointee(module, module[inst[0]].type);
  switch (inst.op) {
    case OpStore:
      return SameType(module, pointee, module[inst[1]].type);
    case OpAtomicStore:
      return SameType(module, pointee, module[inst[3]].type);
    case OpCopyMemory:
      return SameType(module, pointee, Pointee(module, module[inst[1]].type)) &&
             IsSized(module, pointee);
    case OpArrayLength:
      return module[pointee].op == OpTypeStruct && inst[1] + 1 == module[pointee].size &&
             module[Part(module, pointee, inst[1])].op == OpTypeRuntimeArray;
    default:
      return SameType(module, pointee, inst.type);
  }
}

bool FitsAccessChain(const Module& module, const Instruction& inst) {
  const Instruction& base = module.TypeOf(inst[0]);
  Id type = base[1];
  for (const Id id : spirv::As<spirv::AccessChain>(inst).indices) {
    const bool is_struct = module[type].op == OpTypeStruct;
    if (is_struct && module[id].op != OpConstant && module[id].op != OpConstantNull) return false;
    type = Part(module, type, is_struct ? module[id][0] : 0);
  }
  return module[inst.type][0] == base[0] && SameType(module, type, module[inst.type][1]);
}

bool FitsCall(const Module& module, const Instruction& inst) {
  const Instruction& callee = module[inst[0]];
  const Instruction& type = module[callee[1]];
  if (callee.op != OpFunction || type.size != inst.size) return false;
  for (uint32_t i = 1; i < inst.size; ++i) {
    if (!SameType(module, type[i], module[inst[i]].type)) return false;
  }
  return SameType(module, callee.type, inst.type);
}

bool FitsExtended(const Module& module, const Instruction& inst) {
  const Instruction& type = module[inst.type];
  const Shape result = ShapeOf(module, inst.type);
  const Shape first = ShapeOfValue(module, inst[2]);
  switch (inst[1]) {
    case GLSLstd450Determinant:
      return first.rows == first.columns && result == first.Resized(1);
    case GLSLstd450MatrixInverse:
      return first.rows == first.columns;
    case GLSLstd450Modf:
    case GLSLstd450Frexp:
      return FitsSecond(inst, first, ShapeOf(module, module.TypeOf(inst[3])[1]));
    case GLSLstd450ModfStruct:
    case GLSLstd450FrexpStruct:
      return type.op == OpTypeStruct && type.size == 2 && ShapeOf(module, type[0]) == first &&
             FitsSecond(inst, first, ShapeOf(module, type[1]));
    case GLSLstd450Length:
    case GLSLstd450Distance:
      return result == first.Resized(1);
    case GLSLstd450Cross:
      return result.rows == 3;
    default:
      return SameType(module, module.TypeOf(inst[2])[1], inst.type);
  }
}

}  // namespace spv2wgsl::validate
