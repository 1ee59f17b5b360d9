#include "spirv/grammar.h"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <utility>

namespace spv2wgsl::spirv {
namespace {

// The operands that follow an enumerant, or a bit of a mask.
struct Parameters {
  uint16_t grammar_kind;
  uint32_t value;
  OperandList list;
};

// kOperands, kOpcodes, kParameters and kOpenClOperands.
#include "spirv_grammar.inc"

constexpr OpcodeInfo kUnknown = {"Unknown", spv::Op::Max, OpClass::kOther, false, false, {0, 0}};

// By opcode, one more than its row.
constexpr auto kRows = [] {
  std::array<uint16_t, Word(std::end(kOpcodes)[-1].op) + 1> rows = {};
  uint16_t count = 0;
  for (const OpcodeInfo& info : kOpcodes) rows[Word(info.op)] = ++count;
  return rows;
}();

std::span<const Operand> Operands(OperandList list) { return {kOperands + list.first, list.count}; }

class IdFinder {
 public:
  IdFinder(const Instruction& inst, const Instruction& key) : inst_(inst), key_(key) {}

  Positions Run() {
    if (inst_.op == spv::Op::OpExtInst && inst_.size >= 2 &&
        inst_[1] < std::size(kOpenClOperands) && key_.String(0) == kOpenClSet) {
      // The one set whose instructions take literals too.
      TakeId();
      ++at_;
      Read(Operands(kOpenClOperands[inst_[1]]));
    } else {
      Read(InfoOf(inst_.op).operands());
    }
    return std::move(ids_);
  }

 private:
  void TakeId() {
    if (at_ < inst_.size) ids_.push_back(at_++);
  }

  void Read(std::span<const Operand> operands) {
    for (const Operand& operand : operands) {
      while (at_ < inst_.size) {
        Read(operand);
        if (operand.quantity != Quantity::kAny) break;
      }
    }
  }

  void Read(const Operand& operand) {
    switch (operand.kind) {
      case OperandKind::kId:
        return TakeId();
      case OperandKind::kLiteral:
        ++at_;
        return;
      case OperandKind::kString:
        at_ += static_cast<uint32_t>(inst_.String(at_).size() / 4 + 1);
        return;
      case OperandKind::kNumber:
        at_ = inst_.size;
        return;
      case OperandKind::kEnumerant:
        return Read(ParametersOf(operand, inst_[at_++]));
      case OperandKind::kMask:
        for (uint32_t bits = inst_[at_++]; bits != 0; bits &= bits - 1) {
          Read(ParametersOf(operand, 1U << std::countr_zero(bits)));
        }
        return;
      case OperandKind::kOpcode:
        if (const spv::Op op{inst_[at_++]}; op != inst_.op) Read(InfoOf(op).operands());
        return;
      case OperandKind::kNumberAndId:
        at_ += key_[0] > 32 ? 2 : 1;
        return TakeId();
      case OperandKind::kIdAndLiteral:
        TakeId();
        ++at_;
        return;
      case OperandKind::kIdAndId:
        TakeId();
        return TakeId();
    }
  }

  const Instruction& inst_;
  const Instruction& key_;
  uint32_t at_ = 0;
  Positions ids_;
};

}  // namespace

std::span<const Operand> OpcodeInfo::operands() const { return Operands(list); }

std::span<const Operand> ParametersOf(const Operand& operand, uint32_t value) {
  const auto key = [](const Parameters& row) { return std::pair(row.grammar_kind, row.value); };
  const std::pair wanted(operand.grammar_kind, value);
  const Parameters* found = std::ranges::lower_bound(kParameters, wanted, {}, key);
  if (found == std::end(kParameters) || key(*found) != wanted) return {};
  return Operands(found->list);
}

std::span<const OpcodeInfo> AllOpcodes() { return kOpcodes; }

const OpcodeInfo& InfoOf(spv::Op op) {
  const uint16_t row = Word(op) < kRows.size() ? kRows[Word(op)] : 0;
  return row != 0 ? kOpcodes[row - 1] : kUnknown;
}

std::string_view NameOf(spv::Op op) { return InfoOf(op).name; }

Positions FindIds(const Instruction& inst, const Instruction& key) {
  return IdFinder(inst, key).Run();
}

}  // namespace spv2wgsl::spirv
