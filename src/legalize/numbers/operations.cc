#include "legalize/numbers/operations.h"

#include <algorithm>
#include <optional>

#include "spirv/unified1/AMD_shader_trinary_minmax.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize::numbers {
namespace {

using enum spv::Op;
using enum Sign;
using spirv::As;
using spirv::Instruction;
using spirv::IsOneOf;

std::optional<Sign> SignOfArithmetic(spv::Op op) {
  if (IsOneOf(op, OpIAdd, OpISub, OpIMul, OpBitwiseAnd, OpBitwiseOr, OpBitwiseXor, OpNot,
              OpShiftLeftLogical, OpBitFieldInsert)) {
    return kDeclared;
  }
  if (IsOneOf(op, OpSNegate, OpSDiv, OpSRem, OpSMod, OpSMulExtended, OpShiftRightArithmetic,
              OpBitFieldSExtract, OpSLessThan, OpSLessThanEqual, OpSGreaterThan,
              OpSGreaterThanEqual, OpConvertFToS, OpConvertSToF)) {
    return kSigned;
  }
  if (IsOneOf(op, OpUDiv, OpUMod, OpIAddCarry, OpISubBorrow, OpUMulExtended, OpShiftRightLogical,
              OpBitFieldUExtract, OpBitReverse, OpBitCount, OpULessThan, OpULessThanEqual,
              OpUGreaterThan, OpUGreaterThanEqual, OpConvertFToU, OpConvertUToF)) {
    return kUnsigned;
  }
  return std::nullopt;
}

std::optional<Sign> SignOfGlsl(uint32_t number) {
  switch (number) {
    case GLSLstd450SAbs:
    case GLSLstd450SSign:
    case GLSLstd450SMin:
    case GLSLstd450SMax:
    case GLSLstd450SClamp:
    case GLSLstd450FindSMsb:
    case GLSLstd450Ldexp:
      return kSigned;
    case GLSLstd450UMin:
    case GLSLstd450UMax:
    case GLSLstd450UClamp:
    case GLSLstd450FindUMsb:
    case GLSLstd450FindILsb:
    case GLSLstd450InterpolateAtSample:
      return kUnsigned;
    default:
      return std::nullopt;
  }
}

std::optional<Sign> SignOfTrinary(const spirv::Rewriter& module, const Instruction& inst) {
  const auto call = As<spirv::ExtInst>(inst);
  // Nothing has validated this set, and the emitter reports operands that do not fit.
  if (inst.op != OpExtInst || module[call.set].String(0) != spirv::kTrinaryMinMaxSet ||
      !std::ranges::all_of(call.operands, [&](Id id) { return module[id].type == inst.type; })) {
    return std::nullopt;
  }
  const bool is_signed = call.number == AMD_shader_trinary_minmaxSMin3AMD ||
                         call.number == AMD_shader_trinary_minmaxSMax3AMD ||
                         call.number == AMD_shader_trinary_minmaxSMid3AMD;
  return is_signed ? kSigned : kUnsigned;
}

// Every operand from `first` on, and the result, with one sign.
Operation Uniform(const Instruction& inst, uint32_t first, Sign sign) {
  Operation operation = {.operands = {}, .computes_result = true, .sign = sign};
  for (uint32_t i = first; i < inst.size; ++i) operation.operands.push_back({i, sign});
  return operation;
}

Operation Indices(const Instruction& inst, uint32_t first) {
  Operation operation = Uniform(inst, first, kDeclared);
  operation.computes_result = false;
  return operation;
}

Operation Arithmetic(const Instruction& inst, Sign sign) {
  Operation operation = Uniform(inst, 0, sign);
  for (Operation::Operand& operand : operation.operands) {
    if (operand.position >= FirstCount(inst)) operand.sign = kUnsigned;
  }
  return operation;
}

Operation Dot(const Instruction& inst) {
  const Sign first = IsOneOf(inst.op, OpUDot, OpUDotAccSat) ? kUnsigned : kSigned;
  const Sign second = IsOneOf(inst.op, OpSDot, OpSDotAccSat) ? kSigned : kUnsigned;
  Operation operation = {{{0, first}, {1, second}}, true, first};
  if (spirv::IsAccumulatingDot(inst.op)) operation.operands.push_back({2, first});
  return operation;
}

Operation Subgroup(const Instruction& inst) {
  Sign sign = kDeclared;
  if (IsOneOf(inst.op, OpGroupNonUniformSMin, OpGroupNonUniformSMax)) sign = kSigned;
  if (IsOneOf(inst.op, OpGroupNonUniformUMin, OpGroupNonUniformUMax)) sign = kUnsigned;
  const uint32_t value = As<spirv::SubgroupOperation>(inst).value_position;
  Operation operation = Uniform(inst, value, sign);
  for (Operation::Operand& operand : operation.operands) {
    if (operand.position != value) operand = {operand.position, kUnsigned, true};
  }
  return operation;
}

// A texel has the width of its image's type, and is not computed.
Operation Image(const Instruction& inst) {
  using enum spv::ImageOperandsMask;
  const auto access = As<spirv::ImageAccess>(inst);
  Operation operation = {.operands = {{1, kDeclared}}};
  if (access.component != 0) operation.operands.push_back({2, kDeclared, true});
  for (uint32_t i = access.mask_position + 1; i < inst.size; ++i) {
    const bool is_offset =
        inst[i] == access.Operand(ConstOffset) || inst[i] == access.Operand(Offset);
    operation.operands.push_back({i, is_offset ? kSigned : kDeclared, is_offset});
  }
  return operation;
}

}  // namespace

uint32_t FirstCount(const Instruction& inst) {
  if (inst.op == OpBitFieldInsert) return 2;
  const bool extracts = IsOneOf(inst.op, OpBitFieldSExtract, OpBitFieldUExtract);
  return extracts || spirv::IsShift(inst.op) ? 1 : inst.size;
}

uint32_t GlslNumber(const spirv::Rewriter& module, const Instruction& inst) {
  const auto extended = As<spirv::ExtInst>(inst);
  const bool is_glsl = inst.op == OpExtInst && module[extended.set].String(0) == spirv::kGlslSet;
  return is_glsl ? extended.number : 0;
}

Operation OperationOf(const spirv::Rewriter& module, const Instruction& inst) {
  const spv::Op op = inst.op;
  if (const auto sign = SignOfArithmetic(op)) return Arithmetic(inst, *sign);
  if (const auto sign = SignOfGlsl(GlslNumber(module, inst))) return Uniform(inst, 2, *sign);
  if (const auto sign = SignOfTrinary(module, inst)) return Uniform(inst, 2, *sign);
  if (IsOneOf(op, OpIEqual, OpINotEqual)) {
    // Either sign will do, if both operands have the same.
    const Instruction& type = module.TypeOf(As<spirv::Binary>(inst).left);
    const Instruction& scalar =
        type.op == OpTypeVector ? module[As<spirv::TypeVector>(type).component] : type;
    return Uniform(inst, 0, As<spirv::TypeNumber>(scalar).is_signed ? kSigned : kUnsigned);
  }
  if (spirv::IsAccessChain(op) || spirv::IsPtrAccessChain(op) || op == OpVectorExtractDynamic) {
    return Indices(inst, 1);
  }
  if (op == OpVectorInsertDynamic) return Indices(inst, 2);
  if (spirv::IsIntegerDot(op)) return Dot(inst);
  if (spirv::IsSubgroupOperation(op)) return Subgroup(inst);
  if (spirv::IsImageAccess(op)) return Image(inst);
  if (spirv::IsImageQuery(op)) return Uniform(inst, 1, kDeclared);
  return {};
}

}  // namespace spv2wgsl::legalize::numbers
