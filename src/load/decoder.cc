#include "load/decoder.h"

#include <bit>
#include <utility>
#include <vector>

#include "absl/base/attributes.h"
#include "source/opt/ir_context.h"
#include "source/opt/ir_loader.h"
#include "spirv/grammar.h"
#include "spirv/words.h"

namespace spv2wgsl::load {
namespace {

namespace opt = spvtools::opt;
using spv::Op;

constexpr size_t kTypicalNames = 64;

// What would change how later operands are split, or needs the parser's knowledge of types.
bool IsCommon(const spirv::Instruction& in) {
  if (in.op == Op::OpTypeInt || in.op == Op::OpTypeFloat) return in[1] <= 32;
  if (in.op == Op::OpExtInstImport) return in.String(1) == spirv::kGlslSet;
  return in.op != Op::OpMemoryModel ||
         in[0] == static_cast<uint32_t>(spv::AddressingModel::Logical);
}

class Decoder {
 public:
  explicit Decoder(uint32_t bound) : bound_(bound), defined_(bound), operands_(32) {}

  // Fills in the operands of `parsed`. False if its words do not fit the grammar.
  bool Split(const spirv::OpcodeInfo& info, spv_parsed_instruction_t& parsed) {
    words_ = {parsed.words, parsed.num_words};
    at_ = 1;
    if (operands_.size() < words_.size()) operands_.resize(words_.size());
    next_ = operands_.data();
    if (info.has_type) {
      if (!TakeId(SPV_OPERAND_TYPE_TYPE_ID)) return false;
      parsed.type_id = words_[at_ - 1];
    }
    if (info.has_result) {
      if (!TakeId(SPV_OPERAND_TYPE_RESULT_ID)) return false;
      parsed.result_id = words_[at_ - 1];
      if (std::exchange(defined_[parsed.result_id], 1) != 0) return false;
    }
    if (!Take(info.operands()) || at_ != words_.size()) return false;
    parsed.operands = operands_.data();
    parsed.num_operands = static_cast<uint16_t>(next_ - operands_.data());
    return true;
  }

 private:
  bool AtEnd() const { return at_ == words_.size(); }

  bool Take(std::span<const spirv::Operand> operands) {
    for (const spirv::Operand& operand : operands) {
      if (AtEnd()) return operand.quantity != spirv::Quantity::kOne;
      do {
        if (!(operand.kind == spirv::OperandKind::kId ? TakeId() : Take(operand))) return false;
      } while (operand.quantity == spirv::Quantity::kAny && !AtEnd());
    }
    return true;
  }

  // Kept out of line, so that the loop over ids above is inlined.
  ABSL_ATTRIBUTE_NOINLINE bool Take(const spirv::Operand& operand) {
    using enum spirv::OperandKind;
    const uint32_t word = words_[at_];
    switch (operand.kind) {
      case kLiteral:
      case kNumber:
        return TakeLiteral();
      case kString:
        return TakeString();
      case kEnumerant:
        return TakeLiteral() && (AtEnd() || Take(spirv::ParametersOf(operand, word)));
      case kMask:
        TakeLiteral();
        for (uint32_t bits = word; bits != 0; bits &= bits - 1) {
          if (!Take(spirv::ParametersOf(operand, 1U << std::countr_zero(bits)))) return false;
        }
        return true;
      case kNumberAndId:
        return TakeLiteral() && TakeId();
      case kIdAndId:
        return TakeId() && TakeId();
      default:
        return false;
    }
  }

  bool TakeId(spv_operand_type_t type = SPV_OPERAND_TYPE_ID) {
    return !AtEnd() && words_[at_] != 0 && words_[at_] < bound_ && TakeWords(1, type);
  }
  bool TakeLiteral() { return TakeWords(1, SPV_OPERAND_TYPE_LITERAL_INTEGER); }
  bool TakeString() {
    const std::span<const uint32_t> rest = words_.subspan(at_);
    const spirv::Instruction text = {.size = static_cast<uint32_t>(rest.size()),
                                     .words = rest.data()};
    const size_t length = text.String(0).size();
    return length < rest.size_bytes() && TakeWords(length / 4 + 1, SPV_OPERAND_TYPE_LITERAL_STRING);
  }
  bool TakeWords(size_t size, spv_operand_type_t type) {
    *next_++ = {static_cast<uint16_t>(at_), static_cast<uint16_t>(size), type};
    at_ += size;
    return true;
  }

  const size_t bound_;
  std::vector<uint8_t> defined_;
  std::vector<spv_parsed_operand_t> operands_;
  std::span<const uint32_t> words_;  // Of one instruction, from its opcode on.
  size_t at_ = 0;
  spv_parsed_operand_t* next_ = nullptr;
};

}  // namespace

Decoded DecodeCommonModule(std::span<const uint32_t> words) {
  const spvtools::MessageConsumer silent = [](spv_message_level_t, const char*,
                                              const spv_position_t&, const char*) {};
  Decoded out = {std::make_unique<opt::IRContext>(SPV_ENV_UNIVERSAL_1_6, silent)};
  out.names.reserve(kTypicalNames);
  opt::IrLoader loader(silent, out.ir->module());
  loader.SetExtraLineTracking(false);
  loader.SetModuleHeader(words[0], words[1], words[2], words[3], words[4]);
  Decoder decoder(words[spirv::kBoundWord]);
  bool in_functions = false;
  for (words = words.subspan(spirv::kHeaderWords); !words.empty();) {
    const auto opcode = static_cast<uint16_t>(words[0]);
    const auto count = static_cast<uint16_t>(words[0] >> 16);
    if (count == 0 || count > words.size()) return {};
    const spirv::OpcodeInfo& info = spirv::InfoOf(static_cast<Op>(opcode));
    spirv::Instruction raw = {.op = info.op, .size = count - 1U, .words = words.data() + 1};
    spv_parsed_instruction_t parsed = {.words = words.data(), .num_words = count, .opcode = opcode};
    if (info.op == Op::OpExtInst) parsed.ext_inst_type = SPV_EXT_INST_TYPE_GLSL_STD_450;
    if ((info.op_class == spirv::OpClass::kOther && info.op != Op::OpUndef) || !IsCommon(raw) ||
        !decoder.Split(info, parsed)) {
      return {};
    }
    in_functions |= info.op == Op::OpFunction;
    if (!in_functions && (info.op == Op::OpName || info.op == Op::OpMemberName)) {
      raw.origin = Origin(out.ir->TakeNextUniqueId());
      out.names.push_back(raw);
    } else if (!loader.AddInstruction(&parsed)) {
      return {};
    }
    words = words.subspan(count);
  }
  loader.EndModule();
  return out;
}

}  // namespace spv2wgsl::load
