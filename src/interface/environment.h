// What every stage after legalization works with.
#ifndef SPV2WGSL_INTERFACE_ENVIRONMENT_H_
#define SPV2WGSL_INTERFACE_ENVIRONMENT_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "spirv/module.h"
#include "spv2wgsl/options.h"
#include "support/diagnostics.h"
#include "support/text.h"
#include "wgsl/builder.h"

namespace spv2wgsl::interface {

struct Environment {
  const spirv::Module& module;
  const Options& options;
  Diagnostics& diagnostics;
  wgsl::Builder& builder;
  // The instruction being translated, which diagnostics point at.
  const spirv::Instruction* at = nullptr;

  void Error(std::string_view code, std::string message, std::string_view hint = {}) const {
    diagnostics.Error(code, Source(), std::move(message), hint);
  }
  void Warning(std::string_view code, std::string message, std::string_view hint = {}) const {
    diagnostics.Warning(code, Source(), std::move(message), hint);
  }
  void Approximation(std::string_view code, std::string message, std::string_view hint = {}) const {
    diagnostics.Approximation(code, Source(), std::move(message), hint);
  }
  void Unsupported(std::string_view feature, std::string_view hint) const {
    diagnostics.Unsupported(Source(), feature, hint);
  }
  // For what the validator would have caught.
  void Invalid(std::string_view what) const {
    Error("invalid", Cat("the module is invalid: ", what), "run spirv-val on it");
  }

  // Enables a WGSL extension, if the target has it.
  void Require(wgsl::Extension extension) const;

  // Whether the tree has outgrown any text within the output limit. Work that can multiply checks
  // this and stops; the error is reported here.
  bool Exhausted() const;
  void ReportOutputLimit() const;

 private:
  Origin Source() const { return at != nullptr ? at->origin : nullptr; }
};

// A scalar or vector type, or the components of a matrix.
struct Numeric {
  spv::Op op = spv::Op::OpNop;  // OpTypeBool, OpTypeInt, OpTypeFloat, or another type's opcode.
  uint32_t bits = 32;
  bool is_signed = false;
  uint32_t count = 1;

  bool IsInteger() const { return op == spv::Op::OpTypeInt; }
  bool IsFloat() const { return op == spv::Op::OpTypeFloat; }
  bool IsWide() const { return IsInteger() && bits == 64; }
  bool IsNarrow() const { return IsInteger() && bits < 32; }
};

Numeric NumericOf(const spirv::Module& module, Id type);

inline bool IsArray(const spirv::Instruction& type) {
  return type.op == spv::Op::OpTypeArray || type.op == spv::Op::OpTypeRuntimeArray;
}

// Whether values of `type` are pointers, handles or arrays of handles, which WGSL cannot store.
bool IsOpaque(const spirv::Module& module, Id type);

// `type` without its outer array dimensions.
Id InnermostElement(const spirv::Module& module, Id type);

// The type of part `index` of a composite type.
inline Id PartType(const spirv::Module& module, Id type, uint32_t index) {
  return module[type][module[type].op == spv::Op::OpTypeStruct ? index : 0];
}

// What a variable or other pointer points to.
inline Id PointeeOf(const spirv::Module& module, Id pointer) { return module.TypeOf(pointer)[1]; }

inline spv::StorageClass StorageOf(const spirv::Module& module, Id pointer) {
  return static_cast<spv::StorageClass>(module.TypeOf(pointer)[0]);
}

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_ENVIRONMENT_H_
