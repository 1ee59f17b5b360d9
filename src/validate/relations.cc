#include "validate/relations.h"

#include <algorithm>

#include "spirv/types.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/views.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;

Id PartAlong(const Module& module, Id type, std::span<const uint32_t> path) {
  for (const uint32_t index : path) type = PartOrZero(module, type, index);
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
  const std::span<const uint32_t> components = As<spirv::VectorShuffle>(inst).components;
  return components.size() == result.rows && std::ranges::all_of(components, [&](uint32_t index) {
           return index < count || index == UINT32_MAX;
         });
}

// The second result of Modf or Frexp.
bool FitsSecond(uint32_t number, Shape first, Shape second) {
  const bool is_modf = number == GLSLstd450Modf || number == GLSLstd450ModfStruct;
  return is_modf ? second == first : second.Of(OpTypeInt, first.rows) && second.bits <= 32;
}

}  // namespace

bool HasAllParts(const Module& module, const Instruction& inst) {
  for (uint32_t i = 0; i < inst.size; ++i) {
    if (!SameType(module, PartOrZero(module, inst.type, i), module[inst[i]].type)) return false;
  }
  const Instruction& type = module[inst.type];
  if (type.op == OpTypeArray && module[As<spirv::TypeArray>(type).length].op != OpConstant)
    return true;
  return type.op != OpTypeVoid && !spirv::IsScalarType(type.op) &&
         PartOrZero(module, inst.type, inst.size) == 0;
}

bool FitsComposite(const Module& module, const Instruction& inst) {
  const Shape result = ShapeOf(module, inst.type);
  const Id first = module[As<spirv::Unary>(inst).operand].type;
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
      return SameType(module, PartAlong(module, first, As<spirv::CompositeExtract>(inst).indices),
                      inst.type);
    case OpCompositeInsert:
      return SameType(
          module, PartAlong(module, inst.type, As<spirv::CompositeInsert>(inst).indices), first);
    case OpSelect:
      return shape.rows == 1 || (gives_vector && shape.rows == result.rows);
    default:
      return result == shape.Resized(shape.columns, shape.rows);
  }
}

bool FitsProduct(const Module& module, const Instruction& inst) {
  const Shape result = ShapeOf(module, inst.type);
  const Shape left = ShapeOfValue(module, As<spirv::Binary>(inst).left);
  const Shape right = ShapeOfValue(module, As<spirv::Binary>(inst).right);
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
  const Id operand = module[As<spirv::Binary>(inst).left].type;
  return type.op == OpTypeStruct && type.size == 2 && SameType(module, type[0], operand) &&
         SameType(module, type[1], operand);
}

bool FitsBitcast(const Module& module, const Instruction& inst) {
  const Id operand = module[As<spirv::Unary>(inst).operand].type;
  if (Pointee(module, inst.type) != 0 || Pointee(module, operand) != 0) return true;
  const Shape to = ShapeOf(module, inst.type);
  const Shape from = ShapeOf(module, operand);
  return to.IsNumbers() && from.IsNumbers() && to.bits * to.rows == from.bits * from.rows;
}

bool FitsMemory(const Module& module, const Instruction& inst) {
  const Id pointee = Pointee(module, module[As<spirv::Load>(inst).pointer].type);
  switch (inst.op) {
    case OpStore:
      return SameType(module, pointee, module[As<spirv::Store>(inst).object].type);
    case OpAtomicStore:
      return SameType(module, pointee, module[As<spirv::Atomic>(inst).value].type);
    case OpCopyMemory:
      return SameType(module, pointee,
                      Pointee(module, module[As<spirv::CopyMemory>(inst).from].type)) &&
             IsSized(module, pointee);
    case OpArrayLength: {
      const uint32_t member = As<spirv::ArrayLength>(inst).member;
      return module[pointee].op == OpTypeStruct && member + 1 == module[pointee].size &&
             module[PartOrZero(module, pointee, member)].op == OpTypeRuntimeArray;
    }
    default:
      return SameType(module, pointee, inst.type);
  }
}

bool FitsAccessChain(const Module& module, const Instruction& inst) {
  const auto chain = As<spirv::AccessChain>(inst);
  const auto base = As<spirv::TypePointer>(module.TypeOf(chain.base));
  const auto result = As<spirv::TypePointer>(module[inst.type]);
  Id type = base.pointee;
  for (const Id id : chain.indices) {
    const bool is_struct = module[type].op == OpTypeStruct;
    if (is_struct && module[id].op != OpConstant && module[id].op != OpConstantNull) return false;
    type = PartOrZero(module, type, is_struct ? ConstantWord(module, id) : 0);
  }
  return result.storage == base.storage && SameType(module, type, result.pointee);
}

bool FitsCall(const Module& module, const Instruction& inst) {
  const auto call = As<spirv::FunctionCall>(inst);
  const Instruction& callee = module[call.function];
  const auto type =
      As<spirv::TypeFunction>(module[As<spirv::FunctionDefinition>(callee).signature]);
  const auto fits = [&](Id parameter, Id argument) {
    return SameType(module, parameter, module[argument].type);
  };
  return callee.op == OpFunction && std::ranges::equal(type.parameters, call.arguments, fits) &&
         SameType(module, callee.type, inst.type);
}

bool FitsExtended(const Module& module, const Instruction& inst) {
  const Instruction& type = module[inst.type];
  const Shape result = ShapeOf(module, inst.type);
  const auto call = As<spirv::ExtInst>(inst);
  const Shape first = ShapeOfValue(module, call.Operand(0));
  switch (call.number) {
    case GLSLstd450Determinant:
      return first.rows == first.columns && result == first.Resized(1);
    case GLSLstd450MatrixInverse:
      return first.rows == first.columns;
    case GLSLstd450Modf:
    case GLSLstd450Frexp:
      return FitsSecond(call.number, first, ShapeOf(module, PointeeOf(module, call.Operand(1))));
    case GLSLstd450ModfStruct:
    case GLSLstd450FrexpStruct:
      return type.op == OpTypeStruct && type.size == 2 && ShapeOf(module, type[0]) == first &&
             FitsSecond(call.number, first, ShapeOf(module, type[1]));
    case GLSLstd450Length:
    case GLSLstd450Distance:
      return result == first.Resized(1);
    case GLSLstd450Cross:
      return result.rows == 3;
    default:
      return SameType(module, PointeeOf(module, call.Operand(0)), inst.type);
  }
}

}  // namespace spv2wgsl::validate
