#include "validate/signatures.h"

#include <algorithm>

#include "load/pattern.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "validate/declarations.h"
#include "validate/relations.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {
namespace {

using load::IndexRows;
using load::Pattern;
using enum spv::Op;

// A letter for the result, and then one for each operand.
//
//   B I F   a scalar: boolean, integer, float     =   the result's type
//   b i f   as many of those as the result has    ~   the first operand's type
//   y n x   any number of those                   e   the type of the result's components
//   N V     any numbers; numbers or booleans      j   integers of the result's number and width
//   2 4     that many 32-bit floats               w   integers of the first operand's
//   U M     one, or four, 32-bit integers         m   a matrix
//   T S s   an image, a sampled image, a sampler  p   a pointer
//   .       any value                             #   a literal, a label or a function
//   -       no result, or any result
template <typename Key>
struct Row {
  Key first;
  Key last;
  Pattern letters;
  Relation relation = nullptr;
};

constexpr Row<spv::Op> kCore[] = {
    {OpUndef, OpUndef, "."},
    {OpFunctionCall, OpFunctionCall, "-#*.", FitsCall},
    {OpVariable, OpVariable, "-#?.", IsSoundVariable},
    {OpLoad, OpLoad, ".p*#", FitsMemory},
    {OpStore, OpStore, "-p.*#", FitsMemory},
    {OpCopyMemory, OpCopyMemory, "-pp*#", FitsMemory},
    {OpCopyMemorySized, OpCopyMemorySized, "-ppI*#"},
    {OpAccessChain, OpInBoundsAccessChain, "pp*I", FitsAccessChain},
    {OpPtrAccessChain, OpPtrAccessChain, "ppI*I", FitsAccessChain},
    {OpArrayLength, OpArrayLength, "Up#", FitsMemory},
    {OpInBoundsPtrAccessChain, OpInBoundsPtrAccessChain, "ppI*I", FitsAccessChain},
    {OpVectorExtractDynamic, OpVectorExtractDynamic, "VVI", FitsComposite},
    {OpVectorInsertDynamic, OpVectorInsertDynamic, "V=eI", FitsComposite},
    {OpVectorShuffle, OpVectorShuffle, "VVV*#", FitsComposite},
    {OpCompositeConstruct, OpCompositeConstruct, ".*.", FitsComposite},
    {OpCompositeExtract, OpCompositeExtract, "..*#", FitsComposite},
    {OpCompositeInsert, OpCompositeInsert, "..=*#", FitsComposite},
    {OpCopyObject, OpCopyObject, ".="},
    {OpTranspose, OpTranspose, "mm", FitsComposite},
    {OpSampledImage, OpSampledImage, "STs", FitsImage},
    {OpImageSampleImplicitLod, OpImageSampleExplicitLod, "NSN?#*.", FitsImage},
    {OpImageSampleDrefImplicitLod, OpImageSampleDrefExplicitLod, "NSxF?#*.", FitsImage},
    {OpImageSampleProjImplicitLod, OpImageSampleProjExplicitLod, "NSx?#*.", FitsImage},
    {OpImageSampleProjDrefImplicitLod, OpImageSampleProjDrefExplicitLod, "NSxF?#*.", FitsImage},
    {OpImageFetch, OpImageFetch, "NTn?#*.", FitsImage},
    {OpImageGather, OpImageGather, "NSxI?#*.", FitsImage},
    {OpImageDrefGather, OpImageDrefGather, "NSxF?#*.", FitsImage},
    {OpImageRead, OpImageRead, "NTn?#*.", FitsImage},
    {OpImageWrite, OpImageWrite, "-TnN?#*.", FitsImage},
    {OpImage, OpImage, "TS", FitsImage},
    {OpImageQuerySizeLod, OpImageQuerySizeLod, "nTI", FitsImage},
    {OpImageQuerySize, OpImageQuerySize, "nT", FitsImage},
    {OpImageQueryLod, OpImageQueryLod, "2Sx", FitsImage},
    {OpImageQueryLevels, OpImageQuerySamples, "IT", FitsImage},
    {OpConvertFToU, OpConvertFToS, "if"},
    {OpConvertSToF, OpConvertUToF, "fi"},
    {OpUConvert, OpSConvert, "ii"},
    {OpFConvert, OpFConvert, "ff"},
    {OpQuantizeToF16, OpQuantizeToF16, "f="},
    {OpConvertPtrToU, OpConvertPtrToU, "Ip"},
    {OpSatConvertSToU, OpSatConvertUToS, "ii"},
    {OpConvertUToPtr, OpConvertUToPtr, "pI"},
    {OpPtrCastToGeneric, OpGenericCastToPtrExplicit, "pp*#"},
    {OpBitcast, OpBitcast, "..", FitsBitcast},
    {OpSNegate, OpSNegate, "ij"},
    {OpFNegate, OpFNegate, "f="},
    {OpIAdd, OpIAdd, "ijj"},
    {OpFAdd, OpFAdd, "f=="},
    {OpISub, OpISub, "ijj"},
    {OpFSub, OpFSub, "f=="},
    {OpIMul, OpIMul, "ijj"},
    {OpFMul, OpFMul, "f=="},
    {OpUDiv, OpSDiv, "ijj"},
    {OpFDiv, OpFDiv, "f=="},
    {OpUMod, OpSMod, "ijj"},
    {OpFRem, OpFMod, "f=="},
    {OpVectorTimesScalar, OpVectorTimesScalar, "f=e"},
    {OpMatrixTimesScalar, OpMatrixTimesScalar, "m=e"},
    {OpVectorTimesMatrix, OpVectorTimesMatrix, "xxm", FitsProduct},
    {OpMatrixTimesVector, OpMatrixTimesVector, "xmx", FitsProduct},
    {OpMatrixTimesMatrix, OpMatrixTimesMatrix, "mmm", FitsProduct},
    {OpOuterProduct, OpOuterProduct, "mxx", FitsProduct},
    {OpDot, OpDot, "Fx~", FitsProduct},
    {OpIAddCarry, OpSMulExtended, ".n~", FitsPair},
    {OpAny, OpAll, "By"},
    {OpIsNan, OpSignBitSet, "bf"},
    {OpLessOrGreater, OpUnordered, "bf~"},
    {OpLogicalEqual, OpLogicalAnd, "b=="},
    {OpLogicalNot, OpLogicalNot, "b="},
    {OpSelect, OpSelect, ".y==", FitsComposite},
    {OpIEqual, OpSLessThanEqual, "biw"},
    {OpFOrdEqual, OpFUnordGreaterThanEqual, "bf~"},
    {OpShiftRightLogical, OpShiftLeftLogical, "iji"},
    {OpBitwiseOr, OpBitwiseAnd, "ijj"},
    {OpNot, OpNot, "ij"},
    {OpBitFieldInsert, OpBitFieldInsert, "i==II"},
    {OpBitFieldSExtract, OpBitFieldUExtract, "i=II"},
    {OpBitReverse, OpBitReverse, "i="},
    {OpBitCount, OpBitCount, "ii"},
    {OpDPdx, OpFwidthCoarse, "f="},
    {OpControlBarrier, OpControlBarrier, "-III"},
    {OpMemoryBarrier, OpMemoryBarrier, "-II"},
    {OpAtomicLoad, OpAtomicLoad, "NpII", FitsMemory},
    {OpAtomicStore, OpAtomicStore, "-pIIN", FitsMemory},
    {OpAtomicExchange, OpAtomicExchange, "NpII=", FitsMemory},
    {OpAtomicCompareExchange, OpAtomicCompareExchangeWeak, "IpIII==", FitsMemory},
    {OpAtomicIIncrement, OpAtomicIDecrement, "IpII", FitsMemory},
    {OpAtomicIAdd, OpAtomicXor, "IpII=", FitsMemory},
    {OpPhi, OpPhi, ".*=#"},
    {OpBranchConditional, OpBranchConditional, "-B*#"},
    {OpSwitch, OpSwitch, "-I*#"},
    {OpReturnValue, OpReturnValue, "-."},
    {OpGroupNonUniformElect, OpGroupNonUniformElect, "BI"},
    {OpGroupNonUniformAll, OpGroupNonUniformAny, "BIB"},
    {OpGroupNonUniformAllEqual, OpGroupNonUniformAllEqual, "BIV"},
    {OpGroupNonUniformBroadcast, OpGroupNonUniformBroadcast, "VI=I"},
    {OpGroupNonUniformBroadcastFirst, OpGroupNonUniformBroadcastFirst, "VI="},
    {OpGroupNonUniformBallot, OpGroupNonUniformBallot, "MIB"},
    {OpGroupNonUniformInverseBallot, OpGroupNonUniformInverseBallot, "BIM"},
    {OpGroupNonUniformBallotBitExtract, OpGroupNonUniformBallotBitExtract, "BIMI"},
    {OpGroupNonUniformBallotBitCount, OpGroupNonUniformBallotBitCount, "II#M"},
    {OpGroupNonUniformBallotFindLSB, OpGroupNonUniformBallotFindMSB, "IIM"},
    {OpGroupNonUniformShuffle, OpGroupNonUniformShuffleDown, "VI=I"},
    {OpGroupNonUniformIAdd, OpGroupNonUniformIAdd, "iI#=?n"},
    {OpGroupNonUniformFAdd, OpGroupNonUniformFAdd, "fI#=?n"},
    {OpGroupNonUniformIMul, OpGroupNonUniformIMul, "iI#=?n"},
    {OpGroupNonUniformFMul, OpGroupNonUniformFMul, "fI#=?n"},
    {OpGroupNonUniformSMin, OpGroupNonUniformUMin, "iI#=?n"},
    {OpGroupNonUniformFMin, OpGroupNonUniformFMin, "fI#=?n"},
    {OpGroupNonUniformSMax, OpGroupNonUniformUMax, "iI#=?n"},
    {OpGroupNonUniformFMax, OpGroupNonUniformFMax, "fI#=?n"},
    {OpGroupNonUniformBitwiseAnd, OpGroupNonUniformBitwiseXor, "iI#=?n"},
    {OpGroupNonUniformLogicalAnd, OpGroupNonUniformLogicalXor, "bI#=?n"},
    {OpGroupNonUniformQuadBroadcast, OpGroupNonUniformQuadSwap, "VI=I"},
    {OpCopyLogical, OpCopyLogical, ".."},
    {OpPtrEqual, OpPtrNotEqual, "Bpp"},
    {OpPtrDiff, OpPtrDiff, "Ipp"},
    {OpSubgroupBallotKHR, OpSubgroupBallotKHR, "MB"},
    {OpSubgroupFirstInvocationKHR, OpSubgroupFirstInvocationKHR, "V="},
    {OpSubgroupAllKHR, OpSubgroupAnyKHR, "BB"},
    {OpSubgroupAllEqualKHR, OpSubgroupAllEqualKHR, "BV"},
    {OpGroupNonUniformRotateKHR, OpGroupNonUniformRotateKHR, "VI=I?I"},
    {OpSubgroupReadInvocationKHR, OpSubgroupReadInvocationKHR, "V=I"},
    {OpSDot, OpSUDot, "Inw?#"},
    {OpSDotAccSat, OpSUDotAccSat, "Inw=?#"},
    {OpIsHelperInvocationEXT, OpIsHelperInvocationEXT, "B"},
    {OpAtomicFMinEXT, OpAtomicFMaxEXT, "fpII=", FitsMemory},
    {OpExpectKHR, OpExpectKHR, "V=="},
    {OpAtomicFAddEXT, OpAtomicFAddEXT, "fpII=", FitsMemory},
};

constexpr Row<uint32_t> kExtended[] = {
    {GLSLstd450Round, GLSLstd450FAbs, "f="},
    {GLSLstd450SAbs, GLSLstd450SAbs, "ij"},
    {GLSLstd450FSign, GLSLstd450FSign, "f="},
    {GLSLstd450SSign, GLSLstd450SSign, "ij"},
    {GLSLstd450Floor, GLSLstd450Atanh, "f="},
    {GLSLstd450Atan2, GLSLstd450Pow, "f=="},
    {GLSLstd450Exp, GLSLstd450InverseSqrt, "f="},
    {GLSLstd450Determinant, GLSLstd450Determinant, "Fm", FitsExtended},
    {GLSLstd450MatrixInverse, GLSLstd450MatrixInverse, "m=", FitsExtended},
    {GLSLstd450Modf, GLSLstd450Modf, "f=p", FitsExtended},
    {GLSLstd450ModfStruct, GLSLstd450ModfStruct, ".x", FitsExtended},
    {GLSLstd450FMin, GLSLstd450FMin, "f=="},
    {GLSLstd450UMin, GLSLstd450SMin, "ijj"},
    {GLSLstd450FMax, GLSLstd450FMax, "f=="},
    {GLSLstd450UMax, GLSLstd450SMax, "ijj"},
    {GLSLstd450FClamp, GLSLstd450FClamp, "f==="},
    {GLSLstd450UClamp, GLSLstd450SClamp, "ijjj"},
    {GLSLstd450FMix, GLSLstd450FMix, "f==="},
    {GLSLstd450Step, GLSLstd450Step, "f=="},
    {GLSLstd450SmoothStep, GLSLstd450Fma, "f==="},
    {GLSLstd450Frexp, GLSLstd450Frexp, "f=p", FitsExtended},
    {GLSLstd450FrexpStruct, GLSLstd450FrexpStruct, ".x", FitsExtended},
    {GLSLstd450Ldexp, GLSLstd450Ldexp, "f=i"},
    {GLSLstd450PackSnorm4x8, GLSLstd450PackUnorm4x8, "U4"},
    {GLSLstd450PackSnorm2x16, GLSLstd450PackHalf2x16, "U2"},
    {GLSLstd450UnpackSnorm2x16, GLSLstd450UnpackHalf2x16, "2U"},
    {GLSLstd450UnpackSnorm4x8, GLSLstd450UnpackUnorm4x8, "4U"},
    {GLSLstd450Length, GLSLstd450Length, "Fx", FitsExtended},
    {GLSLstd450Distance, GLSLstd450Distance, "Fx~", FitsExtended},
    {GLSLstd450Cross, GLSLstd450Cross, "f==", FitsExtended},
    {GLSLstd450Normalize, GLSLstd450Normalize, "f="},
    {GLSLstd450FaceForward, GLSLstd450FaceForward, "f==="},
    {GLSLstd450Reflect, GLSLstd450Reflect, "f=="},
    {GLSLstd450Refract, GLSLstd450Refract, "f==F"},
    {GLSLstd450FindILsb, GLSLstd450FindUMsb, "ij"},
    {GLSLstd450InterpolateAtCentroid, GLSLstd450InterpolateAtCentroid, "fp", FitsExtended},
    {GLSLstd450InterpolateAtSample, GLSLstd450InterpolateAtSample, "fpI", FitsExtended},
    {GLSLstd450InterpolateAtOffset, GLSLstd450InterpolateAtOffset, "fp2", FitsExtended},
    {GLSLstd450NMin, GLSLstd450NMax, "f=="},
    {GLSLstd450NClamp, GLSLstd450NClamp, "f==="},
};

constexpr auto kCoreIndex = IndexRows<static_cast<size_t>(OpPtrDiff) + 1>(kCore);
constexpr auto kExtendedIndex = IndexRows<GLSLstd450Count>(kExtended);

const Row<spv::Op>* FindCore(spv::Op op) {
  if (op <= OpPtrDiff) return kCoreIndex[static_cast<size_t>(op)];
  const auto* row = std::ranges::find_if(
      kCore, [&](const Row<spv::Op>& each) { return each.first <= op && op <= each.last; });
  return row != std::end(kCore) ? row : nullptr;
}

class Matcher {
 public:
  Matcher(const Module& module, const Function* function, const Instruction& inst)
      : module_(module), function_(function), inst_(inst), result_(ShapeOf(module, inst.type)) {}

  template <typename Key>
  bool Fits(const Row<Key>* row, std::span<const uint32_t> operands) {
    if (row == nullptr) return true;
    first_ = operands.empty() ? 0 : module_[operands[0]].type;
    if (!Is(row->letters[0], inst_.type)) return false;
    for (size_t i = 0; i < operands.size(); ++i) {
      const char letter = row->letters[i + 1];
      if (letter != '#' && !(IsInScope(operands[i]) && Is(letter, module_[operands[i]].type)))
        return false;
    }
    return row->letters.MayEndAt(operands.size() + 1) &&
           (row->relation == nullptr || row->relation(module_, inst_));
  }

 private:
  // A value precedes its uses, so no walk from a use to its operands is endless.
  bool IsInScope(Id id) const {
    const Instruction* value = &module_[id];
    if (value->type == 0 || value->op == OpFunction) return false;
    if (function_ == nullptr) return value < &module_[inst_.id];
    if (IsGlobal(module_, id)) return true;
    return value > function_->definition &&
           value < (inst_.op == OpPhi ? function_->blocks.back().terminator : &inst_);
  }

  bool Is(char letter, Id type) const {
    const spv::Op op = module_[type].op;
    switch (letter) {
      case '-':
        return true;
      case '=':
        return SameType(module_, type, inst_.type);
      case '~':
        return SameType(module_, type, first_);
      case '.':
        return IsSized(module_, type);
      case 'p':
        return op == OpTypePointer;
      case 'T':
        return op == OpTypeImage;
      case 'S':
        return op == OpTypeSampledImage;
      case 's':
        return op == OpTypeSampler;
      default:
        return Is(letter, type == inst_.type ? result_ : ShapeOf(module_, type));
    }
  }

  bool Is(char letter, Shape shape) const {
    switch (letter) {
      case 'B':
      case 'b':
        return shape.Of(OpTypeBool, letter == 'B' ? 1 : result_.rows);
      case 'I':
      case 'i':
        return shape.Of(OpTypeInt, letter == 'I' ? 1 : result_.rows);
      case 'F':
      case 'f':
        return shape.Of(OpTypeFloat, letter == 'F' ? 1 : result_.rows);
      case 'y':
        return shape.Of(OpTypeBool);
      case 'n':
        return shape.Of(OpTypeInt);
      case 'x':
        return shape.Of(OpTypeFloat);
      case 'N':
        return shape.IsNumbers();
      case 'V':
        return shape.columns == 1;
      case 'm':
        return shape.IsMatrix();
      case 'e':
        return shape == result_.Resized(1);
      case 'j':
      case 'w': {
        const Shape model = letter == 'j' ? result_ : ShapeOf(module_, first_);
        return shape.Of(OpTypeInt, model.rows) && shape.bits == model.bits;
      }
      case 'U':
      case 'M':
        return shape.Of(OpTypeInt, letter == 'U' ? 1 : 4) && shape.bits == 32;
      case '2':
      case '4':
        return shape.Of(OpTypeFloat, letter == '2' ? 2 : 4) && shape.bits == 32;
      default:
        return false;
    }
  }

  const Module& module_;
  const Function* function_;
  const Instruction& inst_;
  const Shape result_;
  Id first_ = 0;  // The type of the first operand.
};

// The rules that involve the function itself.
bool BelongsIn(const Module& module, const Function& function, const Instruction& inst) {
  const Id result = function.definition->type;
  if (inst.op == OpReturn) return module[result].op == OpTypeVoid;
  if (inst.op == OpReturnValue) return SameType(module, module[inst[0]].type, result);
  if (inst.op == OpVariable) return inst[0] == static_cast<uint32_t>(spv::StorageClass::Function);
  return inst.op < OpTypeVoid || inst.op > OpFunctionEnd;
}

}  // namespace

bool FitsSignature(const Module& module, const Function* function, const Instruction& inst) {
  if (inst.type != 0 && !IsType(module, inst.type)) return false;
  if (function != nullptr && !BelongsIn(module, *function, inst)) return false;
  Matcher matcher(module, function, inst);
  if (inst.op != OpExtInst) return matcher.Fits(FindCore(inst.op), inst.From(0));
  return module[inst[0]].String(0) != "GLSL.std.450" || inst[1] >= kExtendedIndex.size() ||
         matcher.Fits(kExtendedIndex[inst[1]], inst.From(2));
}

}  // namespace spv2wgsl::validate
