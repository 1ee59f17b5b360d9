#include "validate/signature_table.h"

#include <algorithm>
#include <cstdlib>

#include "spirv/unified1/GLSL.std.450.h"
#include "validate/declarations.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;
using enum Constraint;

consteval Constraint Result(Constraint constraint) { return constraint; }
consteval Operand Optional(Constraint constraint) {
  return {constraint, Operand::Count::kOptional};
}
consteval Operand Repeated(Constraint constraint) {
  return {constraint, Operand::Count::kRepeated};
}

// The instructions that share a signature.
struct Row {
  template <typename Key>
  consteval Row(std::initializer_list<Key> instructions, Constraint result, OperandList operands,
                Relation relation = nullptr)
      : signature{result, operands, relation} {
    for (const Key key : instructions) keys[key_count++] = static_cast<uint16_t>(key);
  }

  Signature signature;
  std::array<uint16_t, 32> keys = {};
  uint8_t key_count = 0;
};

constexpr Row kCore[] = {
    // Memory and calls.
    {{OpFunctionCall}, Result(kUnchecked), {kNotAValue, Repeated(kValue)}, FitsCall},
    {{OpVariable}, Result(kUnchecked), {kNotAValue, Optional(kValue)}, IsSoundVariable},
    {{OpLoad}, Result(kValue), {kPointer, Repeated(kNotAValue)}, FitsMemory},
    {{OpStore}, Result(kUnchecked), {kPointer, kValue, Repeated(kNotAValue)}, FitsMemory},
    {{OpCopyMemory}, Result(kUnchecked), {kPointer, kPointer, Repeated(kNotAValue)}, FitsMemory},
    {{OpCopyMemorySized}, Result(kUnchecked), {kPointer, kPointer, kInt, Repeated(kNotAValue)}},
    {{OpAccessChain, OpInBoundsAccessChain},
     Result(kPointer),
     {kPointer, Repeated(kInt)},
     FitsAccessChain},
    {{OpPtrAccessChain, OpInBoundsPtrAccessChain},
     Result(kPointer),
     {kPointer, kInt, Repeated(kInt)},
     FitsAccessChain},
    {{OpArrayLength}, Result(kInt32), {kPointer, kNotAValue}, FitsMemory},
    {{OpPtrEqual, OpPtrNotEqual}, Result(kBool), {kPointer, kPointer}},
    {{OpPtrDiff}, Result(kInt), {kPointer, kPointer}},

    // Composites.
    {{OpVectorExtractDynamic}, Result(kScalarOrVector), {kScalarOrVector, kInt}, FitsComposite},
    {{OpVectorInsertDynamic},
     Result(kScalarOrVector),
     {kSameAsResult, kComponentOfResult, kInt},
     FitsComposite},
    {{OpVectorShuffle},
     Result(kScalarOrVector),
     {kScalarOrVector, kScalarOrVector, Repeated(kNotAValue)},
     FitsComposite},
    {{OpCompositeConstruct}, Result(kValue), {Repeated(kValue)}, FitsComposite},
    {{OpCompositeExtract}, Result(kValue), {kValue, Repeated(kNotAValue)}, FitsComposite},
    {{OpCompositeInsert},
     Result(kValue),
     {kValue, kSameAsResult, Repeated(kNotAValue)},
     FitsComposite},
    {{OpCopyObject}, Result(kValue), {kSameAsResult}},
    {{OpTranspose}, Result(kMatrix), {kMatrix}, FitsComposite},
    {{OpCopyLogical}, Result(kValue), {kValue}},

    // Images. The optional operands are the mask of image operands, and their values.
    {{OpSampledImage}, Result(kSampledImage), {kImage, kSampler}, FitsImage},
    {{OpImageSampleImplicitLod, OpImageSampleExplicitLod},
     Result(kAnyNumbers),
     {kSampledImage, kAnyNumbers, Optional(kNotAValue), Repeated(kValue)},
     FitsImage},
    {{OpImageSampleDrefImplicitLod, OpImageSampleDrefExplicitLod, OpImageSampleProjDrefImplicitLod,
      OpImageSampleProjDrefExplicitLod, OpImageDrefGather},
     Result(kAnyNumbers),
     {kSampledImage, kAnyFloats, kFloat, Optional(kNotAValue), Repeated(kValue)},
     FitsImage},
    {{OpImageSampleProjImplicitLod, OpImageSampleProjExplicitLod},
     Result(kAnyNumbers),
     {kSampledImage, kAnyFloats, Optional(kNotAValue), Repeated(kValue)},
     FitsImage},
    {{OpImageFetch, OpImageRead},
     Result(kAnyNumbers),
     {kImage, kAnyInts, Optional(kNotAValue), Repeated(kValue)},
     FitsImage},
    {{OpImageGather},
     Result(kAnyNumbers),
     {kSampledImage, kAnyFloats, kInt, Optional(kNotAValue), Repeated(kValue)},
     FitsImage},
    {{OpImageWrite},
     Result(kUnchecked),
     {kImage, kAnyInts, kAnyNumbers, Optional(kNotAValue), Repeated(kValue)},
     FitsImage},
    {{OpImage}, Result(kImage), {kSampledImage}, FitsImage},
    {{OpImageQuerySizeLod}, Result(kAnyInts), {kImage, kInt}, FitsImage},
    {{OpImageQuerySize}, Result(kAnyInts), {kImage}, FitsImage},
    {{OpImageQueryLod}, Result(kFloat32x2), {kSampledImage, kAnyFloats}, FitsImage},
    {{OpImageQueryLevels, OpImageQuerySamples}, Result(kInt), {kImage}, FitsImage},

    // Conversions.
    {{OpConvertFToU, OpConvertFToS}, Result(kInts), {kFloats}},
    {{OpConvertSToF, OpConvertUToF}, Result(kFloats), {kInts}},
    {{OpUConvert, OpSConvert, OpSatConvertSToU, OpSatConvertUToS}, Result(kInts), {kInts}},
    {{OpFConvert}, Result(kFloats), {kFloats}},
    {{OpQuantizeToF16}, Result(kFloats), {kSameAsResult}},
    {{OpConvertPtrToU}, Result(kInt), {kPointer}},
    {{OpConvertUToPtr}, Result(kPointer), {kInt}},
    {{OpPtrCastToGeneric, OpGenericCastToPtr, OpGenericCastToPtrExplicit},
     Result(kPointer),
     {kPointer, Repeated(kNotAValue)}},
    {{OpBitcast}, Result(kValue), {kValue}, FitsBitcast},

    // Arithmetic.
    {{OpSNegate}, Result(kInts), {kIntsLikeResult}},
    {{OpFNegate}, Result(kFloats), {kSameAsResult}},
    {{OpIAdd, OpISub, OpIMul, OpUDiv, OpSDiv, OpUMod, OpSRem, OpSMod},
     Result(kInts),
     {kIntsLikeResult, kIntsLikeResult}},
    {{OpFAdd, OpFSub, OpFMul, OpFDiv, OpFRem, OpFMod},
     Result(kFloats),
     {kSameAsResult, kSameAsResult}},
    {{OpVectorTimesScalar}, Result(kFloats), {kSameAsResult, kComponentOfResult}},
    {{OpMatrixTimesScalar}, Result(kMatrix), {kSameAsResult, kComponentOfResult}},
    {{OpVectorTimesMatrix}, Result(kAnyFloats), {kAnyFloats, kMatrix}, FitsProduct},
    {{OpMatrixTimesVector}, Result(kAnyFloats), {kMatrix, kAnyFloats}, FitsProduct},
    {{OpMatrixTimesMatrix}, Result(kMatrix), {kMatrix, kMatrix}, FitsProduct},
    {{OpOuterProduct}, Result(kMatrix), {kAnyFloats, kAnyFloats}, FitsProduct},
    {{OpDot}, Result(kFloat), {kAnyFloats, kSameAsFirst}, FitsProduct},
    {{OpIAddCarry, OpISubBorrow, OpUMulExtended, OpSMulExtended},
     Result(kValue),
     {kAnyInts, kSameAsFirst},
     FitsPair},
    {{OpSDot, OpUDot, OpSUDot}, Result(kInt), {kAnyInts, kIntsLikeFirst, Optional(kNotAValue)}},
    {{OpSDotAccSat, OpUDotAccSat, OpSUDotAccSat},
     Result(kInt),
     {kAnyInts, kIntsLikeFirst, kSameAsResult, Optional(kNotAValue)}},

    // Comparisons and logic.
    {{OpAny, OpAll}, Result(kBool), {kAnyBools}},
    {{OpIsNan, OpIsInf, OpIsFinite, OpIsNormal, OpSignBitSet}, Result(kBools), {kFloats}},
    {{OpLessOrGreater, OpOrdered, OpUnordered, OpFOrdEqual, OpFUnordEqual, OpFOrdNotEqual,
      OpFUnordNotEqual, OpFOrdLessThan, OpFUnordLessThan, OpFOrdGreaterThan, OpFUnordGreaterThan,
      OpFOrdLessThanEqual, OpFUnordLessThanEqual, OpFOrdGreaterThanEqual, OpFUnordGreaterThanEqual},
     Result(kBools),
     {kFloats, kSameAsFirst}},
    {{OpLogicalEqual, OpLogicalNotEqual, OpLogicalOr, OpLogicalAnd},
     Result(kBools),
     {kSameAsResult, kSameAsResult}},
    {{OpLogicalNot}, Result(kBools), {kSameAsResult}},
    {{OpSelect}, Result(kValue), {kAnyBools, kSameAsResult, kSameAsResult}, FitsComposite},
    {{OpIEqual, OpINotEqual, OpUGreaterThan, OpSGreaterThan, OpUGreaterThanEqual,
      OpSGreaterThanEqual, OpULessThan, OpSLessThan, OpULessThanEqual, OpSLessThanEqual},
     Result(kBools),
     {kInts, kIntsLikeFirst}},

    // Bits.
    {{OpShiftRightLogical, OpShiftRightArithmetic, OpShiftLeftLogical},
     Result(kInts),
     {kIntsLikeResult, kInts}},
    {{OpBitwiseOr, OpBitwiseXor, OpBitwiseAnd}, Result(kInts), {kIntsLikeResult, kIntsLikeResult}},
    {{OpNot}, Result(kInts), {kIntsLikeResult}},
    {{OpBitFieldInsert}, Result(kInts), {kSameAsResult, kSameAsResult, kInt, kInt}},
    {{OpBitFieldSExtract, OpBitFieldUExtract}, Result(kInts), {kSameAsResult, kInt, kInt}},
    {{OpBitReverse}, Result(kInts), {kSameAsResult}},
    {{OpBitCount}, Result(kInts), {kInts}},

    // Derivatives.
    {{OpDPdx, OpDPdy, OpFwidth, OpDPdxFine, OpDPdyFine, OpFwidthFine, OpDPdxCoarse, OpDPdyCoarse,
      OpFwidthCoarse},
     Result(kFloats),
     {kSameAsResult}},

    // Barriers.
    {{OpControlBarrier}, Result(kUnchecked), {kInt, kInt, kInt}},
    {{OpMemoryBarrier}, Result(kUnchecked), {kInt, kInt}},

    // Atomics. The pointer is followed by a scope and by memory semantics.
    {{OpAtomicLoad}, Result(kAnyNumbers), {kPointer, kInt, kInt}, FitsMemory},
    {{OpAtomicStore}, Result(kUnchecked), {kPointer, kInt, kInt, kAnyNumbers}, FitsMemory},
    {{OpAtomicExchange}, Result(kAnyNumbers), {kPointer, kInt, kInt, kSameAsResult}, FitsMemory},
    {{OpAtomicCompareExchange, OpAtomicCompareExchangeWeak},
     Result(kInt),
     {kPointer, kInt, kInt, kInt, kSameAsResult, kSameAsResult},
     FitsMemory},
    {{OpAtomicIIncrement, OpAtomicIDecrement}, Result(kInt), {kPointer, kInt, kInt}, FitsMemory},
    {{OpAtomicIAdd, OpAtomicISub, OpAtomicSMin, OpAtomicUMin, OpAtomicSMax, OpAtomicUMax,
      OpAtomicAnd, OpAtomicOr, OpAtomicXor},
     Result(kInt),
     {kPointer, kInt, kInt, kSameAsResult},
     FitsMemory},
    {{OpAtomicFMinEXT, OpAtomicFMaxEXT, OpAtomicFAddEXT},
     Result(kFloats),
     {kPointer, kInt, kInt, kSameAsResult},
     FitsMemory},

    // Control flow.
    {{OpPhi}, Result(kValue), {Repeated(kSameAsResult), Repeated(kNotAValue)}},
    {{OpBranchConditional}, Result(kUnchecked), {kBool, Repeated(kNotAValue)}},
    {{OpSwitch}, Result(kUnchecked), {kInt, Repeated(kNotAValue)}},
    {{OpReturnValue}, Result(kUnchecked), {kValue}},

    // Subgroups. The first operand is a scope.
    {{OpGroupNonUniformElect}, Result(kBool), {kInt}},
    {{OpGroupNonUniformAll, OpGroupNonUniformAny}, Result(kBool), {kInt, kBool}},
    {{OpGroupNonUniformAllEqual}, Result(kBool), {kInt, kScalarOrVector}},
    {{OpGroupNonUniformBroadcast, OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor,
      OpGroupNonUniformShuffleUp, OpGroupNonUniformShuffleDown, OpGroupNonUniformQuadBroadcast,
      OpGroupNonUniformQuadSwap},
     Result(kScalarOrVector),
     {kInt, kSameAsResult, kInt}},
    {{OpGroupNonUniformBroadcastFirst}, Result(kScalarOrVector), {kInt, kSameAsResult}},
    {{OpGroupNonUniformBallot}, Result(kInt32x4), {kInt, kBool}},
    {{OpGroupNonUniformInverseBallot}, Result(kBool), {kInt, kInt32x4}},
    {{OpGroupNonUniformBallotBitExtract}, Result(kBool), {kInt, kInt32x4, kInt}},
    {{OpGroupNonUniformBallotBitCount}, Result(kInt), {kInt, kNotAValue, kInt32x4}},
    {{OpGroupNonUniformBallotFindLSB, OpGroupNonUniformBallotFindMSB},
     Result(kInt),
     {kInt, kInt32x4}},
    {{OpGroupNonUniformIAdd, OpGroupNonUniformIMul, OpGroupNonUniformSMin, OpGroupNonUniformUMin,
      OpGroupNonUniformSMax, OpGroupNonUniformUMax, OpGroupNonUniformBitwiseAnd,
      OpGroupNonUniformBitwiseOr, OpGroupNonUniformBitwiseXor},
     Result(kInts),
     {kInt, kNotAValue, kSameAsResult, Optional(kAnyInts)}},
    {{OpGroupNonUniformFAdd, OpGroupNonUniformFMul, OpGroupNonUniformFMin, OpGroupNonUniformFMax},
     Result(kFloats),
     {kInt, kNotAValue, kSameAsResult, Optional(kAnyInts)}},
    {{OpGroupNonUniformLogicalAnd, OpGroupNonUniformLogicalOr, OpGroupNonUniformLogicalXor},
     Result(kBools),
     {kInt, kNotAValue, kSameAsResult, Optional(kAnyInts)}},
    {{OpGroupNonUniformRotateKHR},
     Result(kScalarOrVector),
     {kInt, kSameAsResult, kInt, Optional(kInt)}},

    // Subgroups, from the extensions that have no scope operand.
    {{OpSubgroupBallotKHR}, Result(kInt32x4), {kBool}},
    {{OpSubgroupFirstInvocationKHR}, Result(kScalarOrVector), {kSameAsResult}},
    {{OpSubgroupAllKHR, OpSubgroupAnyKHR}, Result(kBool), {kBool}},
    {{OpSubgroupAllEqualKHR}, Result(kBool), {kScalarOrVector}},
    {{OpSubgroupReadInvocationKHR}, Result(kScalarOrVector), {kSameAsResult, kInt}},

    // Others.
    {{OpUndef}, Result(kValue), {}},
    {{OpIsHelperInvocationEXT}, Result(kBool), {}},
    {{OpExpectKHR}, Result(kScalarOrVector), {kSameAsResult, kSameAsResult}},
};

constexpr Row kGlsl[] = {
    // Component by component.
    {{GLSLstd450Round,   GLSLstd450RoundEven, GLSLstd450Trunc, GLSLstd450FAbs,
      GLSLstd450FSign,   GLSLstd450Floor,     GLSLstd450Ceil,  GLSLstd450Fract,
      GLSLstd450Radians, GLSLstd450Degrees,   GLSLstd450Sin,   GLSLstd450Cos,
      GLSLstd450Tan,     GLSLstd450Asin,      GLSLstd450Acos,  GLSLstd450Atan,
      GLSLstd450Sinh,    GLSLstd450Cosh,      GLSLstd450Tanh,  GLSLstd450Asinh,
      GLSLstd450Acosh,   GLSLstd450Atanh,     GLSLstd450Exp,   GLSLstd450Log,
      GLSLstd450Exp2,    GLSLstd450Log2,      GLSLstd450Sqrt,  GLSLstd450InverseSqrt},
     Result(kFloats),
     {kSameAsResult}},
    {{GLSLstd450SAbs, GLSLstd450SSign, GLSLstd450FindILsb, GLSLstd450FindSMsb, GLSLstd450FindUMsb},
     Result(kInts),
     {kIntsLikeResult}},
    {{GLSLstd450Atan2, GLSLstd450Pow, GLSLstd450FMin, GLSLstd450FMax, GLSLstd450Step,
      GLSLstd450NMin, GLSLstd450NMax},
     Result(kFloats),
     {kSameAsResult, kSameAsResult}},
    {{GLSLstd450Modf, GLSLstd450Frexp}, Result(kFloats), {kSameAsResult, kPointer}, FitsExtended},
    {{GLSLstd450ModfStruct, GLSLstd450FrexpStruct}, Result(kValue), {kAnyFloats}, FitsExtended},
    {{GLSLstd450UMin, GLSLstd450SMin, GLSLstd450UMax, GLSLstd450SMax},
     Result(kInts),
     {kIntsLikeResult, kIntsLikeResult}},
    {{GLSLstd450FClamp, GLSLstd450FMix, GLSLstd450SmoothStep, GLSLstd450Fma, GLSLstd450NClamp},
     Result(kFloats),
     {kSameAsResult, kSameAsResult, kSameAsResult}},
    {{GLSLstd450UClamp, GLSLstd450SClamp},
     Result(kInts),
     {kIntsLikeResult, kIntsLikeResult, kIntsLikeResult}},
    {{GLSLstd450Ldexp}, Result(kFloats), {kSameAsResult, kInts}},

    // Matrices.
    {{GLSLstd450Determinant}, Result(kFloat), {kMatrix}, FitsExtended},
    {{GLSLstd450MatrixInverse}, Result(kMatrix), {kSameAsResult}, FitsExtended},

    // Packing.
    {{GLSLstd450PackSnorm4x8, GLSLstd450PackUnorm4x8}, Result(kInt32), {kFloat32x4}},
    {{GLSLstd450PackSnorm2x16, GLSLstd450PackUnorm2x16, GLSLstd450PackHalf2x16},
     Result(kInt32),
     {kFloat32x2}},
    {{GLSLstd450UnpackSnorm2x16, GLSLstd450UnpackUnorm2x16, GLSLstd450UnpackHalf2x16},
     Result(kFloat32x2),
     {kInt32}},
    {{GLSLstd450UnpackSnorm4x8, GLSLstd450UnpackUnorm4x8}, Result(kFloat32x4), {kInt32}},

    // Geometry.
    {{GLSLstd450Length}, Result(kFloat), {kAnyFloats}, FitsExtended},
    {{GLSLstd450Distance}, Result(kFloat), {kAnyFloats, kSameAsFirst}, FitsExtended},
    {{GLSLstd450Cross}, Result(kFloats), {kSameAsResult, kSameAsResult}, FitsExtended},
    {{GLSLstd450Normalize}, Result(kFloats), {kSameAsResult}},
    {{GLSLstd450FaceForward}, Result(kFloats), {kSameAsResult, kSameAsResult, kSameAsResult}},
    {{GLSLstd450Reflect}, Result(kFloats), {kSameAsResult, kSameAsResult}},
    {{GLSLstd450Refract}, Result(kFloats), {kSameAsResult, kSameAsResult, kFloat}},

    // Interpolation.
    {{GLSLstd450InterpolateAtCentroid}, Result(kFloats), {kPointer}, FitsExtended},
    {{GLSLstd450InterpolateAtSample}, Result(kFloats), {kPointer, kInt}, FitsExtended},
    {{GLSLstd450InterpolateAtOffset}, Result(kFloats), {kPointer, kFloat32x2}, FitsExtended},
};

constexpr uint8_t kNoRow = UINT8_MAX;

// The number of each key's row.
template <const auto& kRows>
consteval auto IndexOf() {
  static_assert(std::size(kRows) < kNoRow);
  constexpr size_t kLargest = [] {
    uint16_t largest = 0;
    for (const Row& row : kRows) largest = std::max(largest, std::ranges::max(row.keys));
    return largest;
  }();
  std::array<uint8_t, kLargest + 1> index = {};
  index.fill(kNoRow);
  for (size_t row = 0; row < std::size(kRows); ++row) {
    for (size_t i = 0; i < kRows[row].key_count; ++i) {
      uint8_t& entry = index[kRows[row].keys[i]];
      if (entry != kNoRow) std::abort();  // An instruction in two rows does not compile.
      entry = static_cast<uint8_t>(row);
    }
  }
  return index;
}

template <const auto& kRows>
const Signature* Find(uint32_t key) {
  static constexpr auto kIndex = IndexOf<kRows>();
  return key < kIndex.size() && kIndex[key] != kNoRow ? &kRows[kIndex[key]].signature : nullptr;
}

}  // namespace

const Signature* CoreSignature(spv::Op op) { return Find<kCore>(static_cast<uint32_t>(op)); }
const Signature* GlslSignature(uint32_t number) { return Find<kGlsl>(number); }

}  // namespace spv2wgsl::validate
