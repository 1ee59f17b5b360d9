#include "validate/declarations.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "spirv/types.h"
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
  const Id element = ElementOf(inst);  // Or an image's texel, or a sampled image's image.
  const Shape part = ShapeOf(module, element);
  const uint32_t count = As<spirv::TypeVector>(inst).count;
  switch (inst.op) {
    case OpTypeInt:
    case OpTypeFloat: {
      const uint32_t width = As<spirv::TypeNumber>(inst).width;
      return std::has_single_bit(width) && width >= 8 && width <= 64;
    }
    case OpTypeVector:
      return is_data(element) && spirv::IsScalarType(module[element].op) &&
             ((count >= 2 && count <= 4) || count == 8 || count == 16);
    case OpTypeMatrix:
      return is_data(element) && part.Of(OpTypeFloat) && part.rows >= 2 && part.rows <= 4 &&
             count >= 2 && count <= 4;
    case OpTypeImage:
      return is_earlier_type(element) &&
             (module[element].op == OpTypeVoid || (part.IsNumbers() && part.rows == 1));
    case OpTypeSampledImage:
      return is_data(element) && module[element].op == OpTypeImage;
    case OpTypeArray: {
      const Id length = As<spirv::TypeArray>(inst).length;
      return is_data(element) && Precedes(module, length, inst) &&
             spirv::IsConstant(module[length].op) && ShapeOfValue(module, length).Of(OpTypeInt, 1);
    }
    case OpTypeRuntimeArray:
    case OpTypeStruct:
      return std::ranges::all_of(inst.From(0), is_data);
    case OpTypePointer:
      return is_earlier_type(As<spirv::TypePointer>(inst).pointee);
    case OpTypeFunction:
      return is_earlier_type(As<spirv::TypeFunction>(inst).result) &&
             std::ranges::all_of(As<spirv::TypeFunction>(inst).parameters, is_data);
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
      return As<spirv::Variable>(inst).storage != spv::StorageClass::Function &&
             IsSoundVariable(module, inst) &&
             (inst.size == 1 || is_part(As<spirv::Variable>(inst).initializer));
    default:
      return true;
  }
}

}  // namespace

bool IsSoundVariable(const Module& module, const Instruction& variable) {
  const Instruction& type = module[variable.type];
  if (type.op != OpTypePointer) return !spirv::IsOrdinaryType(type.op);
  using enum spv::StorageClass;
  const auto pointer = As<spirv::TypePointer>(type);
  const spv::StorageClass storage = As<spirv::Variable>(variable).storage;
  constexpr spv::StorageClass kOwnMemory[] = {Input,   Output,   Workgroup, CrossWorkgroup,
                                              Private, Function, Generic};
  const bool is_resource = std::ranges::count(kOwnMemory, storage) == 0;
  return pointer.storage == storage && (is_resource || IsSized(module, pointer.pointee)) &&
         (variable.size == 1 || SameType(module, pointer.pointee,
                                         module[As<spirv::Variable>(variable).initializer].type));
}

bool IsSoundDeclaration(const Module& module, const Instruction& inst) {
  if (inst.type == 0) return IsSoundType(module, inst);
  return IsType(module, inst.type) && Precedes(module, inst.type, inst) &&
         IsSoundValue(module, inst);
}

}  // namespace spv2wgsl::validate
