// Questions about a type. Only `IsSized` needs a module that has been checked.
#ifndef SPV2WGSL_SPIRV_SHAPE_H_
#define SPV2WGSL_SPIRV_SHAPE_H_

#include <cstdint>

#include "spirv/classes.h"
#include "spirv/module.h"
#include "spirv/views.h"

namespace spv2wgsl::spirv {

// A scalar, a vector or a matrix. Any other type has the shape whose `scalar` is OpNop.
struct Shape {
  spv::Op scalar = spv::Op::OpNop;
  uint32_t bits = 0;
  uint32_t rows = 0;
  uint32_t columns = 0;
  bool is_signed = false;

  bool IsMatrix() const { return columns > 1; }
  // Whether it is a scalar or a vector of `kind`.
  bool Of(spv::Op kind) const { return scalar == kind && columns == 1; }
  bool Of(spv::Op kind, uint32_t count) const { return Of(kind) && rows == count; }
  bool IsNumbers() const { return Of(spv::Op::OpTypeInt) || Of(spv::Op::OpTypeFloat); }
  Shape Resized(uint32_t new_rows, uint32_t new_columns = 1) const {
    return {scalar, bits, new_rows, new_columns, is_signed};
  }

  friend bool operator==(const Shape&, const Shape&) = default;
};

// `definitions` is a Module or a Rewriter.
template <typename Definitions>
Shape ShapeOf(const Definitions& definitions, Id id) {
  const Instruction* type = &definitions[id];
  const auto peel = [&](spv::Op layer) {
    if (type->op != layer) return 1U;
    const uint32_t count = As<TypeVector>(*type).count;
    type = &definitions[As<TypeVector>(*type).component];
    return count;
  };
  const uint32_t columns = peel(OpTypeMatrix);
  const uint32_t rows = peel(OpTypeVector);
  if (!IsScalarType(type->op)) return {};
  const auto number = As<TypeNumber>(*type);
  return {type->op, number.width, rows, columns, number.is_signed};
}

inline Shape ShapeOfValue(const Module& module, Id value) {
  return ShapeOf(module, module[value].type);
}

// Some producers declare a numeric type twice. The validator refuses that, but it does no harm.
inline bool SameType(const Module& module, Id a, Id b) {
  if (a == b) return a != 0;
  const Shape shape = ShapeOf(module, a);
  return shape.columns != 0 && shape == ShapeOf(module, b);
}

// The type of part `index` of a composite type. An index past the end of an array is valid until it
// runs, and gets the element too.
template <typename Definitions>
Id PartType(const Definitions& definitions, Id type, uint32_t index) {
  const Instruction& whole = definitions[type];
  return whole.op == OpTypeStruct ? whole[index] : As<TypeArray>(whole).element;
}

// Whether a value can have this type, as one that ends in a runtime-sized array cannot.
inline bool IsSized(const Module& module, Id id) {
  while (module[id].op == OpTypeStruct || module[id].op == OpTypeArray)
    id = PartType(module, id, module[id].size - 1);
  const spv::Op op = module[id].op;
  return op != OpTypeRuntimeArray && op != OpTypeVoid && op != OpTypeFunction;
}

// 0 if `type` is not a pointer.
inline Id Pointee(const Module& module, Id type) {
  return module[type].op == spv::Op::OpTypePointer ? As<TypePointer>(module[type]).pointee : 0;
}

// `PartType`, or 0 if the type certainly has no such part.
inline Id PartOrZero(const Module& module, Id id, uint32_t index) {
  const Instruction& type = module[id];
  bool has_it = IsCompositeType(type.op);
  if (IsOneOf(type.op, OpTypeVector, OpTypeMatrix)) has_it = index < As<TypeVector>(type).count;
  if (type.op == OpTypeArray) {
    const Instruction& length = module[As<TypeArray>(type).length];
    has_it = length.op != OpConstant || index < As<Constant>(length).bits;
  }
  return has_it ? PartType(module, id, index) : 0;
}

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_SHAPE_H_
