// Questions about the types and values of a valid module. shape.h has those for any module.
#ifndef SPV2WGSL_SPIRV_TYPES_H_
#define SPV2WGSL_SPIRV_TYPES_H_

#include <cstdint>
#include <optional>

#include "spirv/constant_folder.h"
#include "spirv/module.h"
#include "spirv/shape.h"
#include "spirv/views.h"

namespace spv2wgsl::spirv {

// A scalar or vector type, or the components of a matrix. Any other type counts as one word.
struct Numeric {
  spv::Op op = spv::Op::OpNop;  // OpTypeBool, OpTypeInt, OpTypeFloat, or OpNop.
  uint32_t bits = 32;
  bool is_signed = false;
  uint32_t count = 1;

  bool IsInteger() const { return op == spv::Op::OpTypeInt; }
  bool IsFloat() const { return op == spv::Op::OpTypeFloat; }
  bool IsWide() const { return IsInteger() && bits == 64; }
  bool IsNarrow() const { return IsInteger() && bits < 32; }
};

Numeric NumericOf(const Module& module, Id type);

inline bool IsArray(const Instruction& type) { return IsArrayType(type.op); }

// Of an array, a vector or a matrix.
inline Id ElementOf(const Instruction& type) { return As<TypeArray>(type).element; }

// `type` without its outer array dimensions.
Id InnermostElement(const Module& module, Id type);

// Whether values of `type` are pointers, handles or arrays of handles, which cannot be stored.
bool IsOpaque(const Module& module, Id type);

// Of a variable or another pointer.
inline Id PointeeOf(const Module& module, Id pointer) {
  return As<TypePointer>(module.TypeOf(pointer)).pointee;
}
inline spv::StorageClass StorageOf(const Module& module, Id pointer) {
  return As<TypePointer>(module.TypeOf(pointer)).storage;
}

// 0 if it has none.
inline Id InitializerOf(const Module& module, Id variable) {
  return As<Variable>(module[variable]).initializer;
}

// The low word of a constant, or of a specialization constant's default; 0 for anything else.
inline uint32_t ConstantWord(const Module& module, Id id) {
  return static_cast<uint32_t>(LiteralBits(module, id).value_or(0));
}

inline std::optional<spv::BuiltIn> BuiltInOf(const Module& module, Id id,
                                             uint32_t member = Module::kNoMember) {
  const std::optional<uint32_t> word = module.Decoration(id, spv::Decoration::BuiltIn, member);
  return word ? std::optional(static_cast<spv::BuiltIn>(*word)) : std::nullopt;
}

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_TYPES_H_
