// Classes of opcodes: the grammar's, and explicit lists for finer ones. Never compare opcodes with
// `<`: extensions put new instructions between old ones. The compiler makes ranges of these lists.
#ifndef SPV2WGSL_SPIRV_CLASSES_H_
#define SPV2WGSL_SPIRV_CLASSES_H_

#include "spirv/grammar.h"

namespace spv2wgsl::spirv {

template <typename... Ops>
constexpr bool IsOneOf(spv::Op op, Ops... ops) {
  return ((op == ops) || ...);
}

using enum spv::Op;

// Types.

inline bool IsTypeDeclaration(spv::Op op) { return ClassOf(op) == OpClass::kTypeDeclaration; }
constexpr bool IsNumberType(spv::Op op) { return IsOneOf(op, OpTypeInt, OpTypeFloat); }
constexpr bool IsScalarType(spv::Op op) { return op == OpTypeBool || IsNumberType(op); }
constexpr bool IsScalarOrVectorType(spv::Op op) { return IsScalarType(op) || op == OpTypeVector; }
constexpr bool IsArrayType(spv::Op op) { return IsOneOf(op, OpTypeArray, OpTypeRuntimeArray); }
constexpr bool IsCompositeType(spv::Op op) {
  return IsOneOf(op, OpTypeVector, OpTypeMatrix, OpTypeStruct) || IsArrayType(op);
}
constexpr bool IsHandleType(spv::Op op) {
  return IsOneOf(op, OpTypeImage, OpTypeSampler, OpTypeSampledImage);
}
// Not pipes, events and the like, nor an extension's.
constexpr bool IsOrdinaryType(spv::Op op) {
  return IsOneOf(op, OpTypeVoid, OpTypeOpaque, OpTypePointer, OpTypeFunction) || IsScalarType(op) ||
         IsCompositeType(op) || IsHandleType(op);
}

// Constants.

constexpr bool IsScalarSpecConstant(spv::Op op) {
  return IsOneOf(op, OpSpecConstantTrue, OpSpecConstantFalse, OpSpecConstant);
}
constexpr bool IsSpecConstant(spv::Op op) {
  return IsScalarSpecConstant(op) || IsOneOf(op, OpSpecConstantComposite, OpSpecConstantOp);
}
// Specialized or not.
constexpr bool IsCompositeConstant(spv::Op op) {
  return IsOneOf(op, OpConstantComposite, OpSpecConstantComposite);
}
// All of its bits are 0, or may be taken to be.
constexpr bool IsZeroConstant(spv::Op op) {
  return IsOneOf(op, OpConstantNull, OpConstantFalse, OpUndef);
}
// Specialized or not.
constexpr bool IsConstant(spv::Op op) {
  return IsOneOf(op, OpConstantTrue, OpConstantFalse, OpConstant, OpConstantComposite,
                 OpConstantSampler, OpConstantNull) ||
         IsSpecConstant(op);
}

// Memory.

constexpr bool IsPtrAccessChain(spv::Op op) {
  return IsOneOf(op, OpPtrAccessChain, OpInBoundsPtrAccessChain);
}
// Without an element to advance by.
constexpr bool IsAccessChain(spv::Op op) {
  return IsOneOf(op, OpAccessChain, OpInBoundsAccessChain);
}
inline bool IsAtomic(spv::Op op) { return ClassOf(op) == OpClass::kAtomic; }
constexpr bool IsFloatAtomic(spv::Op op) {
  return IsOneOf(op, OpAtomicFMinEXT, OpAtomicFMaxEXT, OpAtomicFAddEXT);
}
constexpr bool IsBarrier(spv::Op op) { return IsOneOf(op, OpControlBarrier, OpMemoryBarrier); }

// Arithmetic.

constexpr bool IsNumericConversion(spv::Op op) {
  return IsOneOf(op, OpConvertFToU, OpConvertFToS, OpConvertSToF, OpConvertUToF, OpUConvert,
                 OpSConvert, OpFConvert);
}
// It reads or gives a signed integer, whatever the types say.
constexpr bool IsSignedConversion(spv::Op op) {
  return IsOneOf(op, OpConvertFToS, OpConvertSToF, OpSConvert);
}
constexpr bool IsShift(spv::Op op) {
  return IsOneOf(op, OpShiftRightLogical, OpShiftRightArithmetic, OpShiftLeftLogical);
}
constexpr bool IsIntegerDivision(spv::Op op) {
  return IsOneOf(op, OpUDiv, OpSDiv, OpUMod, OpSRem, OpSMod);
}
constexpr bool IsExtendedMultiply(spv::Op op) {
  return IsOneOf(op, OpUMulExtended, OpSMulExtended);
}
// The result is a structure of a low and a high part.
constexpr bool IsExtendedArithmetic(spv::Op op) {
  return IsOneOf(op, OpIAddCarry, OpISubBorrow) || IsExtendedMultiply(op);
}
constexpr bool IsAccumulatingDot(spv::Op op) {
  return IsOneOf(op, OpSDotAccSat, OpUDotAccSat, OpSUDotAccSat);
}
constexpr bool IsIntegerDot(spv::Op op) {
  return IsOneOf(op, OpSDot, OpUDot, OpSUDot) || IsAccumulatingDot(op);
}
constexpr bool IsDerivative(spv::Op op) {
  return IsOneOf(op, OpDPdx, OpDPdy, OpFwidth, OpDPdxFine, OpDPdyFine, OpFwidthFine, OpDPdxCoarse,
                 OpDPdyCoarse, OpFwidthCoarse);
}

// Images. The sparse instructions are in none of these.

constexpr bool IsImplicitLevelSample(spv::Op op) {
  return IsOneOf(op, OpImageSampleImplicitLod, OpImageSampleDrefImplicitLod,
                 OpImageSampleProjImplicitLod, OpImageSampleProjDrefImplicitLod);
}
constexpr bool IsExplicitLevelSample(spv::Op op) {
  return IsOneOf(op, OpImageSampleExplicitLod, OpImageSampleDrefExplicitLod,
                 OpImageSampleProjExplicitLod, OpImageSampleProjDrefExplicitLod);
}
constexpr bool IsSample(spv::Op op) {
  return IsImplicitLevelSample(op) || IsExplicitLevelSample(op);
}
constexpr bool IsGather(spv::Op op) { return IsOneOf(op, OpImageGather, OpImageDrefGather); }
// It has a depth reference. One gather does too.
constexpr bool IsComparisonSample(spv::Op op) {
  return IsOneOf(op, OpImageSampleDrefImplicitLod, OpImageSampleDrefExplicitLod,
                 OpImageSampleProjDrefImplicitLod, OpImageSampleProjDrefExplicitLod,
                 OpImageDrefGather);
}
constexpr bool IsProjective(spv::Op op) {
  return IsOneOf(op, OpImageSampleProjImplicitLod, OpImageSampleProjExplicitLod,
                 OpImageSampleProjDrefImplicitLod, OpImageSampleProjDrefExplicitLod);
}
// It has a coordinate, and may have image operands.
constexpr bool IsImageAccess(spv::Op op) {
  return IsSample(op) || IsGather(op) || IsOneOf(op, OpImageFetch, OpImageRead, OpImageWrite);
}
constexpr bool IsImageQuery(spv::Op op) {
  return IsOneOf(op, OpImageQueryFormat, OpImageQueryOrder, OpImageQuerySizeLod, OpImageQuerySize,
                 OpImageQueryLod, OpImageQueryLevels, OpImageQuerySamples);
}

// Subgroups.

// Those of SPV_KHR_shader_ballot and SPV_KHR_subgroup_vote, which have no scope operand.
constexpr bool IsUnscopedSubgroupOperation(spv::Op op) {
  return IsOneOf(op, OpSubgroupBallotKHR, OpSubgroupFirstInvocationKHR, OpSubgroupAllKHR,
                 OpSubgroupAnyKHR, OpSubgroupAllEqualKHR, OpSubgroupReadInvocationKHR);
}
// A reduction or a scan.
constexpr bool IsSubgroupArithmetic(spv::Op op) {
  return IsOneOf(op, OpGroupNonUniformIAdd, OpGroupNonUniformFAdd, OpGroupNonUniformIMul,
                 OpGroupNonUniformFMul, OpGroupNonUniformSMin, OpGroupNonUniformUMin,
                 OpGroupNonUniformFMin, OpGroupNonUniformSMax, OpGroupNonUniformUMax,
                 OpGroupNonUniformFMax, OpGroupNonUniformBitwiseAnd, OpGroupNonUniformBitwiseOr,
                 OpGroupNonUniformBitwiseXor, OpGroupNonUniformLogicalAnd,
                 OpGroupNonUniformLogicalOr, OpGroupNonUniformLogicalXor);
}
// It reads a ballot's bits.
constexpr bool IsBallotQuery(spv::Op op) {
  return IsOneOf(op, OpGroupNonUniformInverseBallot, OpGroupNonUniformBallotBitExtract,
                 OpGroupNonUniformBallotBitCount, OpGroupNonUniformBallotFindLSB,
                 OpGroupNonUniformBallotFindMSB);
}
inline bool IsSubgroupOperation(spv::Op op) {
  return ClassOf(op) == OpClass::kNonUniform || op == OpGroupNonUniformRotateKHR ||
         IsUnscopedSubgroupOperation(op);
}

// Control flow.

constexpr bool IsMerge(spv::Op op) { return IsOneOf(op, OpSelectionMerge, OpLoopMerge); }

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_CLASSES_H_
