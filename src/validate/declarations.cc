#include "validate/declarations.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "spirv/views.h"
#include "validate/relations.h"
#include "validate/signatures.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;

bool Precedes(const Module& module, Id id, const Instruction& inst) {
  return module[id].id != 0 && std::less()(&module[id], &inst);
}

bool IsSoundType(const Module& module, const Instruction& inst) {
  // Only a pointer to a structure may be named early, and no walk goes through one.
  const auto is_earlier_type = [&](Id id) {
    return IsType(module, id) &&
           (Precedes(module, id, inst) || module[Pointee(module, id)].op == OpTypeStruct);
  };
  const auto is_data = [&](Id id) {
    return is_earlier_type(id) && module[id].op != OpTypeVoid && module[id].op != OpTypeFunction;
  };
  const Shape part = ShapeOf(module, inst[0]);
  switch (inst.op) {
    case OpTypeInt:
    case OpTypeFloat:
      return std::has_single_bit(inst[0]) && inst[0] >= 8 && inst[0] <= 64;
    case OpTypeVector:
      return is_data(inst[0]) && spirv::IsScalarType(module[inst[0]].op) &&
             ((inst[1] >= 2 && inst[1] <= 4) || inst[1] == 8 || inst[1] == 16);
    case OpTypeMatrix:
      return is_data(inst[0]) && part.Of(OpTypeFloat) && part.rows >= 2 && part.rows <= 4 &&
             inst[1] >= 2 && inst[1] <= 4;
    case OpTypeImage:
      return is_earlier_type(inst[0]) &&
             (module[inst[0]].op == OpTypeVoid || (part.IsNumbers() && part.rows == 1));
    case OpTypeSampledImage:
      return is_data(inst[0]) && module[inst[0]].op == OpTypeImage;
    case OpTypeArray:
      return is_data(inst[0]) && Precedes(module, inst[1], inst) &&
             spirv::IsConstant(module[inst[1]].op) &&
             ShapeOfValue(module, inst[1]).Of(OpTypeInt, 1);
    case OpTypeRuntimeArray:
    case OpTypeStruct:
      return std::ranges::all_of(inst.From(0), is_data);
    case OpTypePointer:
      return is_earlier_type(inst[1]);
    case OpTypeFunction:
      return is_earlier_type(inst[0]) && std::ranges::all_of(inst.From(1), is_data);
    default:
      return true;
  }
}

bool IsSoundValue(const Module& module, const Instruction& inst) {
  const Shape shape = ShapeOf(module, inst.type);
  const auto is_part = [&](Id id) {
    return Precedes(module, id, inst) && module[id].type != 0 &&
           (module[id].op != OpVariable || module[inst.type].op != OpTypeVector);
  };
  switch (inst.op) {
    case OpConstantTrue:
    case OpConstantFalse:
    case OpSpecConstantTrue:
    case OpSpecConstantFalse:
      return shape.Of(OpTypeBool, 1);
    case OpConstant:
    case OpSpecConstant:
      return shape.IsNumbers() && shape.rows == 1;
    case OpConstantComposite:
    case OpSpecConstantComposite:
      return std::ranges::all_of(inst.From(0), is_part) && HasAllParts(module, inst);
    case OpSpecConstantOp:
      return FitsSignature(module, nullptr, spirv::As<spirv::SpecConstantOp>(inst).operation);
    case OpUndef:
    case OpConstantNull:
      return IsSized(module, inst.type);
    case OpVariable:
      return inst[0] != static_cast<uint32_t>(spv::StorageClass::Function) &&
             IsSoundVariable(module, inst) && (inst.size == 1 || is_part(inst[1]));
    default:
      return true;
  }
}

}  // namespace

bool IsSoundVariable(const Module& module, const Instruction& variable) {
  const Instruction& type = module[variable.type];
  if (type.op != OpTypePointer) return !spirv::IsOrdinaryType(type.op);
  using enum spv::StorageClass;
  const spv::StorageClass storage{variable[0]};
  constexpr spv::StorageClass kOwnMemory[] = {Input,   Output,   Workgroup, CrossWorkgroup,
                                              Private, Function, Generic};
  const bool is_resource = std::ranges::count(kOwnMemory, storage) == 0;
  return type[0] == variable[0] && (is_resource || IsSized(module, type[1])) &&
         (variable.size == 1 || SameType(module, type[1], module[variable[1]].type));
}

bool IsSoundDeclaration(const Module& module, const Instruction& inst) {
  if (inst.type == 0) return IsSoundType(module, inst);
  return IsType(module, inst.type) && Precedes(module, inst.type, inst) &&
         IsSoundValue(module, inst);
}

}  // namespace spv2wgsl::validate
