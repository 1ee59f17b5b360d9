// What SPIRV-Headers' grammar says of each opcode. The build generates the table; classes.h has the
// finer classes that the grammar lacks.
#ifndef SPV2WGSL_SPIRV_GRAMMAR_H_
#define SPV2WGSL_SPIRV_GRAMMAR_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "spirv/instruction.h"

namespace spv2wgsl::spirv {

// The sections of the specification's chapter "Instructions". Most vendors' are kOther.
enum class OpClass : uint8_t {
  kOther,
  kAnnotation,
  kArithmetic,
  kAtomic,
  kBarrier,
  kBit,
  kComposite,
  kConstantCreation,
  kControlFlow,
  kConversion,
  kDebug,
  kDerivative,
  kExtension,
  kFunction,
  kGroup,
  kImage,
  kMemory,
  kModeSetting,
  kNonUniform,
  kRelationalAndLogical,
  kTypeDeclaration,
};

// Extended instruction sets, as OpExtInstImport names them.
inline constexpr std::string_view kGlslSet = "GLSL.std.450";
inline constexpr std::string_view kOpenClSet = "OpenCL.std";
inline constexpr std::string_view kTrinaryMinMaxSet = "SPV_AMD_shader_trinary_minmax";

enum class OperandKind : uint8_t {
  kId,
  kLiteral,  // Of one word.
  kString,
  kNumber,       // As wide as the result type.
  kEnumerant,    // Its parameters follow it.
  kMask,         // The parameters of its bits follow it, the lowest bit's first.
  kOpcode,       // That instruction's operands follow it.
  kNumberAndId,  // A switch's case, as wide as the selector.
  kIdAndLiteral,
  kIdAndId,
};

enum class Quantity : uint8_t { kOne, kOptional, kAny };

struct Operand {
  const char* name;  // For people: it changes between releases of the grammar.
  OperandKind kind;
  Quantity quantity;
  uint16_t grammar_kind;  // Tells one enumeration from another.
};

struct OperandList {
  uint16_t first;
  uint16_t count;
};

struct OpcodeInfo {
  const char* name;
  spv::Op op;
  OpClass op_class;
  bool has_type;
  bool has_result;
  OperandList list;

  // Without the result type and id.
  std::span<const Operand> operands() const;
};

// The operands that follow this enumerant, or this bit of a mask.
std::span<const Operand> ParametersOf(const Operand& operand, uint32_t value);

// In the order of their numbers.
std::span<const OpcodeInfo> AllOpcodes();
// An opcode that the grammar lacks has the name "Unknown", and no operands.
const OpcodeInfo& InfoOf(spv::Op op);
inline OpClass ClassOf(spv::Op op) { return InfoOf(op).op_class; }

using Positions = absl::InlinedVector<uint32_t, 8>;

// For `IdPositions`. `key` is the selector's type for OpSwitch, and the set for OpExtInst.
Positions FindIds(const Instruction& inst, const Instruction& key);

// The indices of the words of `inst` that are ids, which leaves out its result and result type.
// `definitions` is the Module or the Rewriter that holds it. It need not be valid.
template <typename Definitions>
Positions IdPositions(const Definitions& definitions, const Instruction& inst) {
  const Instruction& first = definitions[inst[0]];
  return FindIds(inst, inst.op == spv::Op::OpSwitch ? definitions[first.type] : first);
}

// Calls `visit(Id)` with each of those words.
template <typename Definitions, typename Visitor>
void ForEachId(const Definitions& definitions, const Instruction& inst, Visitor visit) {
  for (const uint32_t position : IdPositions(definitions, inst)) visit(inst[position]);
}

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_GRAMMAR_H_
