#include "load/decoder.h"

#include <utility>
#include <vector>

#include "load/pattern.h"
#include "source/opt/ir_context.h"
#include "source/opt/ir_loader.h"
#include "spirv/words.h"

namespace spv2wgsl::load {
namespace {

namespace opt = spvtools::opt;
using spv::Op;

// One letter for each operand: T the result type, R the result id, i an id, s a string, and l
// a literal or an enumerant.
struct Row {
  Op first;
  Op last;
  Pattern operands;
};

constexpr Row kRows[] = {
    {Op::OpUndef, Op::OpUndef, "TR"},
    {Op::OpSource, Op::OpSource, "ll?is"},
    {Op::OpSourceExtension, Op::OpSourceExtension, "s"},
    {Op::OpName, Op::OpName, "is"},
    {Op::OpMemberName, Op::OpMemberName, "ils"},
    {Op::OpString, Op::OpString, "Rs"},
    {Op::OpLine, Op::OpLine, "ill"},
    {Op::OpExtension, Op::OpExtension, "s"},
    {Op::OpExtInstImport, Op::OpExtInstImport, "Rs"},
    {Op::OpExtInst, Op::OpExtInst, "TRil*i"},
    {Op::OpMemoryModel, Op::OpMemoryModel, "ll"},
    {Op::OpEntryPoint, Op::OpEntryPoint, "lis*i"},
    {Op::OpExecutionMode, Op::OpExecutionMode, "il*l"},
    {Op::OpCapability, Op::OpCapability, "l"},
    {Op::OpTypeVoid, Op::OpTypeBool, "R"},
    {Op::OpTypeInt, Op::OpTypeInt, "Rll"},
    {Op::OpTypeFloat, Op::OpTypeFloat, "Rl"},
    {Op::OpTypeVector, Op::OpTypeMatrix, "Ril"},
    {Op::OpTypeImage, Op::OpTypeImage, "Rillllll"},
    {Op::OpTypeSampler, Op::OpTypeSampler, "R"},
    {Op::OpTypeSampledImage, Op::OpTypeSampledImage, "Ri"},
    {Op::OpTypeArray, Op::OpTypeArray, "Rii"},
    {Op::OpTypeRuntimeArray, Op::OpTypeRuntimeArray, "Ri"},
    {Op::OpTypeStruct, Op::OpTypeStruct, "R*i"},
    {Op::OpTypePointer, Op::OpTypePointer, "Rli"},
    {Op::OpTypeFunction, Op::OpTypeFunction, "Ri*i"},
    {Op::OpConstantTrue, Op::OpConstantFalse, "TR"},
    {Op::OpConstant, Op::OpConstant, "TRl"},
    {Op::OpConstantComposite, Op::OpConstantComposite, "TR*i"},
    {Op::OpConstantNull, Op::OpConstantNull, "TR"},
    {Op::OpSpecConstantTrue, Op::OpSpecConstantFalse, "TR"},
    {Op::OpSpecConstant, Op::OpSpecConstant, "TRl"},
    {Op::OpSpecConstantComposite, Op::OpSpecConstantComposite, "TR*i"},
    {Op::OpFunction, Op::OpFunction, "TRli"},
    {Op::OpFunctionParameter, Op::OpFunctionParameter, "TR"},
    {Op::OpFunctionEnd, Op::OpFunctionEnd, ""},
    {Op::OpFunctionCall, Op::OpFunctionCall, "TRi*i"},
    {Op::OpVariable, Op::OpVariable, "TRl?i"},
    {Op::OpLoad, Op::OpLoad, "TRi"},
    {Op::OpStore, Op::OpStore, "ii"},
    {Op::OpAccessChain, Op::OpInBoundsAccessChain, "TRi*i"},
    {Op::OpArrayLength, Op::OpArrayLength, "TRil"},
    {Op::OpDecorate, Op::OpDecorate, "il?l"},
    {Op::OpMemberDecorate, Op::OpMemberDecorate, "ill?l"},
    {Op::OpVectorShuffle, Op::OpVectorShuffle, "TRii*l"},
    {Op::OpCompositeConstruct, Op::OpCompositeConstruct, "TR*i"},
    {Op::OpCompositeExtract, Op::OpCompositeExtract, "TRi*l"},
    {Op::OpCompositeInsert, Op::OpCompositeInsert, "TRii*l"},
    {Op::OpCopyObject, Op::OpTranspose, "TRi"},
    {Op::OpSampledImage, Op::OpSampledImage, "TRii"},
    {Op::OpImageSampleImplicitLod, Op::OpImageSampleExplicitLod, "TRii?l*i"},
    {Op::OpImageSampleDrefImplicitLod, Op::OpImageSampleDrefExplicitLod, "TRiii?l*i"},
    {Op::OpImageFetch, Op::OpImageFetch, "TRii?l*i"},
    {Op::OpImageRead, Op::OpImageRead, "TRii?l*i"},
    {Op::OpImageWrite, Op::OpImageWrite, "iii?l*i"},
    {Op::OpImage, Op::OpImage, "TRi"},
    {Op::OpImageQuerySizeLod, Op::OpImageQuerySizeLod, "TRii"},
    {Op::OpImageQuerySize, Op::OpImageQuerySize, "TRi"},
    {Op::OpImageQueryLevels, Op::OpImageQuerySamples, "TRi"},
    {Op::OpConvertFToU, Op::OpQuantizeToF16, "TRi"},
    {Op::OpBitcast, Op::OpBitcast, "TRi"},
    {Op::OpSNegate, Op::OpFNegate, "TRi"},
    {Op::OpIAdd, Op::OpSMulExtended, "TRii"},
    {Op::OpAny, Op::OpIsInf, "TRi"},
    {Op::OpLogicalEqual, Op::OpLogicalAnd, "TRii"},
    {Op::OpLogicalNot, Op::OpLogicalNot, "TRi"},
    {Op::OpSelect, Op::OpSelect, "TRiii"},
    {Op::OpIEqual, Op::OpFUnordGreaterThanEqual, "TRii"},
    {Op::OpShiftRightLogical, Op::OpBitwiseAnd, "TRii"},
    {Op::OpNot, Op::OpNot, "TRi"},
    {Op::OpBitFieldInsert, Op::OpBitFieldInsert, "TRiiii"},
    {Op::OpBitFieldSExtract, Op::OpBitFieldUExtract, "TRiii"},
    {Op::OpBitReverse, Op::OpBitCount, "TRi"},
    {Op::OpDPdx, Op::OpFwidthCoarse, "TRi"},
    {Op::OpControlBarrier, Op::OpControlBarrier, "iii"},
    {Op::OpMemoryBarrier, Op::OpMemoryBarrier, "ii"},
    {Op::OpAtomicIAdd, Op::OpAtomicXor, "TRiiii"},
    {Op::OpPhi, Op::OpPhi, "TR*ii"},
    {Op::OpLoopMerge, Op::OpLoopMerge, "iil*l"},
    {Op::OpSelectionMerge, Op::OpSelectionMerge, "il"},
    {Op::OpLabel, Op::OpLabel, "R"},
    {Op::OpBranch, Op::OpBranch, "i"},
    {Op::OpBranchConditional, Op::OpBranchConditional, "iii"},
    {Op::OpSwitch, Op::OpSwitch, "ii*li"},
    {Op::OpKill, Op::OpReturn, ""},
    {Op::OpReturnValue, Op::OpReturnValue, "i"},
    {Op::OpUnreachable, Op::OpUnreachable, ""},
};

constexpr auto kRowOfOpcode = IndexRows<static_cast<size_t>(Op::OpUnreachable) + 1>(kRows);

// What would change how later operands are split, or needs the parser's knowledge of types.
bool IsCommon(const spirv::Instruction& in) {
  if (in.op == Op::OpTypeInt || in.op == Op::OpTypeFloat) return in[1] <= 32;
  if (in.op == Op::OpExtInstImport) return in.String(1) == "GLSL.std.450";
  return in.op != Op::OpMemoryModel ||
         in[0] == static_cast<uint32_t>(spv::AddressingModel::Logical);
}

class Decoder {
 public:
  explicit Decoder(uint32_t bound) : defined_(bound), operands_(32) {}

  // Fills `parsed` from `words`, which begin with the opcode.
  bool Split(std::span<const uint32_t> words, const Pattern& pattern,
             spv_parsed_instruction_t& parsed) {
    if (operands_.size() < words.size()) operands_.resize(words.size());
    uint16_t count = 0;
    for (size_t at = 1; at < words.size(); ++count) {
      const char letter = pattern[count];
      const size_t size = letter == 's' ? StringWords(words.subspan(at)) : 1;
      const spv_operand_type_t type = Classify(letter, words[at], parsed);
      if (size == 0 || type == SPV_OPERAND_TYPE_NONE) return false;
      operands_[count] = {static_cast<uint16_t>(at), static_cast<uint16_t>(size), type};
      at += size;
    }
    parsed.operands = operands_.data();
    parsed.num_operands = count;
    return pattern.MayEndAt(count);
  }

 private:
  // 0 if the string does not end.
  static size_t StringWords(std::span<const uint32_t> words) {
    const size_t length =
        spirv::Instruction{.size = static_cast<uint32_t>(words.size()), .words = words.data()}
            .String(0)
            .size();
    return length < words.size_bytes() ? length / 4 + 1 : 0;
  }

  spv_operand_type_t Classify(char letter, uint32_t word, spv_parsed_instruction_t& parsed) {
    if (letter == 'l') return SPV_OPERAND_TYPE_LITERAL_INTEGER;
    if (letter == 's') return SPV_OPERAND_TYPE_LITERAL_STRING;
    if (word == 0 || word >= defined_.size()) return SPV_OPERAND_TYPE_NONE;
    if (letter == 'i') return SPV_OPERAND_TYPE_ID;
    if (letter == 'T') {
      parsed.type_id = word;
      return SPV_OPERAND_TYPE_TYPE_ID;
    }
    if (letter != 'R' || std::exchange(defined_[word], 1) != 0) return SPV_OPERAND_TYPE_NONE;
    parsed.result_id = word;
    return SPV_OPERAND_TYPE_RESULT_ID;
  }

  std::vector<uint8_t> defined_;
  std::vector<spv_parsed_operand_t> operands_;
};

}  // namespace

std::unique_ptr<opt::IRContext> DecodeCommonModule(std::span<const uint32_t> words) {
  const spvtools::MessageConsumer silent = [](spv_message_level_t, const char*,
                                              const spv_position_t&, const char*) {};
  auto context = std::make_unique<opt::IRContext>(SPV_ENV_UNIVERSAL_1_6, silent);
  opt::IrLoader loader(silent, context->module());
  loader.SetExtraLineTracking(false);
  loader.SetModuleHeader(words[0], words[1], words[2], words[3], words[4]);
  Decoder decoder(words[spirv::kBoundWord]);
  for (words = words.subspan(spirv::kHeaderWords); !words.empty();) {
    const auto opcode = static_cast<uint16_t>(words[0]);
    const auto count = static_cast<uint16_t>(words[0] >> 16);
    const Row* row = opcode < kRowOfOpcode.size() ? kRowOfOpcode[opcode] : nullptr;
    if (row == nullptr || count == 0 || count > words.size()) return nullptr;
    spv_parsed_instruction_t parsed = {.words = words.data(), .num_words = count, .opcode = opcode};
    if (static_cast<Op>(opcode) == Op::OpExtInst)
      parsed.ext_inst_type = SPV_EXT_INST_TYPE_GLSL_STD_450;
    if (!IsCommon({.op = static_cast<Op>(opcode), .size = count - 1U, .words = words.data() + 1}) ||
        !decoder.Split(words.first(count), row->operands, parsed) ||
        !loader.AddInstruction(&parsed)) {
      return nullptr;
    }
    words = words.subspan(count);
  }
  loader.EndModule();
  return context;
}

}  // namespace spv2wgsl::load
