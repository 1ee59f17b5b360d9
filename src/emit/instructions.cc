// The table of the instructions that are translated, and of their handlers. docs/support.md is made
// from it, and whatever it lacks is refused by name.
#include "emit/instructions.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "emit/descriptors.h"
#include "emit/exact_floats.h"

namespace spv2wgsl::emit {
namespace {

using enum spv::Op;

void Ignore(Body& /*body*/, const Instruction& /*inst*/) {}

struct InstructionSet {
  std::string_view name;
  Handler emit;
};

constexpr InstructionSet kInstructionSets[] = {
    {spirv::kGlslSet, EmitGlsl},
    {spirv::kOpenClSet, EmitOpenCl},
    {spirv::kTrinaryMinMaxSet, EmitTrinaryMinMax},
};

void EmitExtended(Body& body, const Instruction& inst) {
  const std::string_view name = body.module[As<spirv::ExtInst>(inst).set].String(0);
  const InstructionSet* set = std::ranges::find(kInstructionSets, name, &InstructionSet::name);
  if (set != std::end(kInstructionSets)) return set->emit(body, inst);
  body.env.Unsupported(Cat("the extended instruction set '", name, "'"),
                       "compile the shader without that extension");
}

enum Kind : uint8_t {
  kPlain,
  kReachesResources,   // It may go through a run-time index into an array of them.
  kComputesConstants,  // OpSpecConstantOp may use it.
};

struct Row {
  Handler emit;  // Null for what is not in a block's body, or is a phi.
  Kind kind;
  std::array<spv::Op, 28> ops;  // The rest are OpNop.
};

constexpr Row kRows[] = {
    {EmitMemory, kPlain, {OpVariable, OpAccessChain, OpInBoundsAccessChain, OpPtrAccessChain}},
    {EmitMemory, kReachesResources, {OpLoad, OpStore, OpCopyMemory, OpArrayLength}},
    {EmitComposite,
     kComputesConstants,
     {OpUndef, OpVectorExtractDynamic, OpVectorInsertDynamic, OpVectorShuffle, OpCompositeConstruct,
      OpCompositeExtract, OpCompositeInsert, OpCopyObject, OpCopyLogical, OpTranspose, OpSelect,
      OpExpectKHR}},
    {EmitConversion,
     kComputesConstants,
     {OpConvertFToU, OpConvertFToS, OpConvertSToF, OpConvertUToF, OpUConvert, OpSConvert,
      OpFConvert, OpQuantizeToF16, OpBitcast}},
    {EmitArithmetic,
     kComputesConstants,
     {OpSNegate,
      OpFNegate,
      OpIAdd,
      OpFAdd,
      OpISub,
      OpFSub,
      OpIMul,
      OpFMul,
      OpUDiv,
      OpSDiv,
      OpFDiv,
      OpUMod,
      OpSRem,
      OpSMod,
      OpFRem,
      OpFMod,
      OpVectorTimesScalar,
      OpMatrixTimesScalar,
      OpVectorTimesMatrix,
      OpMatrixTimesVector,
      OpMatrixTimesMatrix,
      OpOuterProduct,
      OpDot,
      OpIAddCarry,
      OpISubBorrow,
      OpUMulExtended,
      OpSMulExtended}},
    {EmitArithmetic,
     kComputesConstants,
     {OpAny, OpAll, OpIsNan, OpIsInf, OpLogicalEqual, OpLogicalNotEqual, OpLogicalOr, OpLogicalAnd,
      OpLogicalNot, OpIEqual, OpINotEqual, OpUGreaterThan, OpSGreaterThan, OpUGreaterThanEqual,
      OpSGreaterThanEqual, OpULessThan, OpSLessThan, OpULessThanEqual, OpSLessThanEqual}},
    {EmitArithmetic,
     kComputesConstants,
     {OpFOrdEqual, OpFUnordEqual, OpFOrdNotEqual, OpFUnordNotEqual, OpFOrdLessThan,
      OpFUnordLessThan, OpFOrdGreaterThan, OpFUnordGreaterThan, OpFOrdLessThanEqual,
      OpFUnordLessThanEqual, OpFOrdGreaterThanEqual, OpFUnordGreaterThanEqual}},
    {EmitArithmetic,
     kComputesConstants,
     {OpShiftRightLogical, OpShiftRightArithmetic, OpShiftLeftLogical, OpBitwiseOr, OpBitwiseXor,
      OpBitwiseAnd, OpNot, OpBitFieldInsert, OpBitFieldSExtract, OpBitFieldUExtract, OpBitReverse,
      OpBitCount}},
    {EmitIntegerDot, kPlain, {OpSDot, OpUDot, OpSUDot, OpSDotAccSat, OpUDotAccSat, OpSUDotAccSat}},
    {EmitExtended, kReachesResources, {OpExtInst}},
    {EmitCall, kPlain, {OpFunctionCall}},
    {EmitImageAccess, kPlain, {OpSampledImage, OpImage}},
    {EmitImageAccess,
     kReachesResources,
     {OpImageFetch, OpImageRead, OpImageWrite, OpImageQuerySizeLod, OpImageQuerySize,
      OpImageQueryLevels, OpImageQuerySamples}},
    {EmitImageSample,
     kReachesResources,
     {OpImageSampleImplicitLod, OpImageSampleExplicitLod, OpImageSampleDrefImplicitLod,
      OpImageSampleDrefExplicitLod, OpImageSampleProjImplicitLod, OpImageSampleProjExplicitLod,
      OpImageSampleProjDrefImplicitLod, OpImageSampleProjDrefExplicitLod, OpImageGather,
      OpImageDrefGather, OpImageQueryLod}},
    {EmitFragment,
     kPlain,
     {OpDPdx, OpDPdy, OpFwidth, OpDPdxFine, OpDPdyFine, OpFwidthFine, OpDPdxCoarse, OpDPdyCoarse,
      OpFwidthCoarse, OpDemoteToHelperInvocation, OpIsHelperInvocationEXT}},
    {EmitBarrier, kPlain, {OpControlBarrier, OpMemoryBarrier}},
    {EmitAtomic,
     kReachesResources,
     {OpAtomicLoad, OpAtomicStore, OpAtomicExchange, OpAtomicCompareExchange,
      OpAtomicCompareExchangeWeak, OpAtomicIIncrement, OpAtomicIDecrement, OpAtomicIAdd,
      OpAtomicISub, OpAtomicSMin, OpAtomicUMin, OpAtomicSMax, OpAtomicUMax, OpAtomicAnd, OpAtomicOr,
      OpAtomicXor, OpAtomicFMinEXT, OpAtomicFMaxEXT, OpAtomicFAddEXT}},
    {EmitSubgroup,
     kPlain,
     {OpGroupNonUniformElect, OpGroupNonUniformAll, OpGroupNonUniformAny, OpGroupNonUniformAllEqual,
      OpGroupNonUniformBroadcast, OpGroupNonUniformBroadcastFirst, OpGroupNonUniformBallot,
      OpGroupNonUniformInverseBallot, OpGroupNonUniformBallotBitExtract,
      OpGroupNonUniformBallotBitCount, OpGroupNonUniformBallotFindLSB,
      OpGroupNonUniformBallotFindMSB, OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor,
      OpGroupNonUniformShuffleUp, OpGroupNonUniformShuffleDown, OpGroupNonUniformQuadBroadcast,
      OpGroupNonUniformQuadSwap, OpGroupNonUniformRotateKHR}},
    {EmitSubgroup,
     kPlain,
     {OpGroupNonUniformIAdd, OpGroupNonUniformFAdd, OpGroupNonUniformIMul, OpGroupNonUniformFMul,
      OpGroupNonUniformSMin, OpGroupNonUniformUMin, OpGroupNonUniformFMin, OpGroupNonUniformSMax,
      OpGroupNonUniformUMax, OpGroupNonUniformFMax, OpGroupNonUniformBitwiseAnd,
      OpGroupNonUniformBitwiseOr, OpGroupNonUniformBitwiseXor, OpGroupNonUniformLogicalAnd,
      OpGroupNonUniformLogicalOr, OpGroupNonUniformLogicalXor}},
    {EmitSubgroup,
     kPlain,
     {OpSubgroupBallotKHR, OpSubgroupFirstInvocationKHR, OpSubgroupAllKHR, OpSubgroupAnyKHR,
      OpSubgroupAllEqualKHR, OpSubgroupReadInvocationKHR}},
    {Ignore, kPlain, {OpNop, OpLifetimeStart, OpLifetimeStop, OpAssumeTrueKHR}},

    // Control flow and functions; types and constants; the rest of a module.
    {nullptr,
     kPlain,
     {OpPhi, OpLoopMerge, OpSelectionMerge, OpLabel, OpBranch, OpBranchConditional, OpSwitch,
      OpKill, OpTerminateInvocation, OpReturn, OpReturnValue, OpUnreachable, OpFunction,
      OpFunctionParameter, OpFunctionEnd}},
    {nullptr,
     kPlain,
     {OpTypeVoid,
      OpTypeBool,
      OpTypeInt,
      OpTypeFloat,
      OpTypeVector,
      OpTypeMatrix,
      OpTypeImage,
      OpTypeSampler,
      OpTypeSampledImage,
      OpTypeArray,
      OpTypeRuntimeArray,
      OpTypeStruct,
      OpTypePointer,
      OpTypeFunction,
      OpConstantTrue,
      OpConstantFalse,
      OpConstant,
      OpConstantComposite,
      OpConstantNull,
      OpSpecConstantTrue,
      OpSpecConstantFalse,
      OpSpecConstant,
      OpSpecConstantComposite,
      OpSpecConstantOp}},
    {nullptr,
     kPlain,
     {OpCapability,
      OpExtension,
      OpExtInstImport,
      OpExtInstWithForwardRefsKHR,
      OpMemoryModel,
      OpEntryPoint,
      OpExecutionMode,
      OpExecutionModeId,
      OpSource,
      OpSourceContinued,
      OpSourceExtension,
      OpName,
      OpMemberName,
      OpString,
      OpLine,
      OpNoLine,
      OpModuleProcessed,
      OpDecorate,
      OpMemberDecorate,
      OpDecorationGroup,
      OpGroupDecorate,
      OpGroupMemberDecorate,
      OpDecorateId,
      OpDecorateString,
      OpMemberDecorateString}},
};

// For each opcode, one more than the index of its row, or 0.
constexpr auto kRowNumbers = [] {
  constexpr size_t kOpcodes = [] {
    spv::Op highest = OpNop;
    for (const Row& row : kRows) highest = std::max(highest, std::ranges::max(row.ops));
    return static_cast<size_t>(highest) + 1;
  }();
  std::array<uint8_t, kOpcodes> numbers = {};
  for (size_t i = 0; i < std::size(kRows); ++i) {
    for (const spv::Op op : kRows[i].ops) {
      if (op != OpNop || kRows[i].ops[0] == OpNop)
        numbers[static_cast<size_t>(op)] = static_cast<uint8_t>(i + 1);
    }
  }
  return numbers;
}();

const Row* RowOf(spv::Op op) {
  const auto opcode = static_cast<size_t>(op);
  return opcode < kRowNumbers.size() && kRowNumbers[opcode] != 0 ? &kRows[kRowNumbers[opcode] - 1]
                                                                 : nullptr;
}

void Refuse(Body& body, const Instruction& inst) {
  struct Reason {
    std::string_view part;  // Of the opcode's name.
    std::string_view feature;
    std::string_view hint;
  };
  constexpr Reason kReasons[] = {
      {"TexelPointer", "an atomic operation on an image", "keep the counters in a storage buffer"},
      {"Sparse", "sparse residency", "use an ordinary texture"},
      {"Ray", "ray tracing", "trace against buffers in a compute shader"},
      {"Cooperative", "a cooperative matrix or vector", "multiply tiles in workgroup memory"},
      {"Untyped", "an untyped pointer", "compile the shader without SPV_KHR_untyped_pointers"},
      {"OpPtr", "comparing pointers", "compare indices instead"},
      {"Interlock", "fragment shader interlock", "use atomics, or several passes"},
      {"Clock", "the shader clock", "use timestamp queries"},
  };
  const std::string_view name = spirv::NameOf(inst.op);
  const Reason* row = std::find_if(
      std::begin(kReasons), std::end(kReasons),
      [&](const Reason& each) { return name.find(each.part) != std::string_view::npos; });
  if (row != std::end(kReasons))
    return body.env.Unsupported(Cat(row->feature, " (", name, ")"), row->hint);
  body.env.Unsupported(Cat("the instruction ", name),
                       "compile the shader without the extension that it belongs to");
}

}  // namespace

bool IsTranslated(spv::Op op) { return RowOf(op) != nullptr; }

void EmitInstruction(Body& body, const Instruction& inst) {
  body.At(inst);
  const auto& refusals = body.context.notes.refusals;
  if (const auto found = refusals.find(inst.id); found != refusals.end())
    return body.env.Unsupported(found->second.feature, found->second.hint);
  const Row* row = RowOf(inst.op);
  if (row == nullptr || row->emit == nullptr) return Refuse(body, inst);
  if (body.context.floats.any() && EmitExactFloat(body, inst, row->emit)) return;
  if (row->kind == kReachesResources && body.context.has_resource_arrays)
    return EmitForEachElement(body, inst, row->emit);
  row->emit(body, inst);
}

void EmitConstantOperation(Body& body, const Instruction& inst) {
  const Row* row = RowOf(inst.op);
  if (row == nullptr || row->kind != kComputesConstants) return Refuse(body, inst);
  row->emit(body, inst);
}

}  // namespace spv2wgsl::emit
