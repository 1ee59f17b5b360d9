#include "load/debug_info.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "spirv/unified1/NonSemanticShaderDebugInfo100.h"
#include "spirv/words.h"

namespace spv2wgsl::load {
namespace {

using spv::Op;

// Word positions in an OpExtInst.
constexpr uint32_t kResult = 1;
constexpr uint32_t kSet = 2;
constexpr uint32_t kNumber = 3;
constexpr uint32_t kOperands = 4;

class Reducer {
 public:
  std::vector<uint32_t> Run(std::span<const uint32_t> words) {
    spirv::ForEachRawInstruction(words, [this](const spirv::Instruction& in) { Collect(in); });
    out_.reserve(words.size());
    out_.assign(words.begin(), words.begin() + spirv::kHeaderWords);
    spirv::ForEachRawInstruction(words, [this](const spirv::Instruction& in) { Rewrite(in); });
    return std::move(out_);
  }

 private:
  struct SourcePiece {
    Id file;  // 0 if the piece continues the one before.
    Id text;
  };

  bool IsIgnored(const spirv::Instruction& in) const {
    return (in.op == Op::OpExtInst || in.op == Op::OpExtInstWithForwardRefsKHR) &&
           dropped_.contains(in[kSet]);
  }

  bool Is(const spirv::Instruction& in, NonSemanticShaderDebugInfo100Instructions number) const {
    return debug_sets_.contains(in[kSet]) && in[kNumber] == static_cast<uint32_t>(number);
  }

  uint32_t Value(Id id) const {
    const auto found = values_.find(id);
    return found != values_.end() ? found->second : 0;
  }

  void Collect(const spirv::Instruction& in) {
    if (in.op == Op::OpExtInstImport && IsIgnoredInstructionSet(in.String(1))) {
      dropped_.insert(in[0]);
      if (in.String(1).starts_with("NonSemantic.Shader.DebugInfo.")) debug_sets_.insert(in[0]);
    } else if (in.op == Op::OpString) {
      strings_[in[0]] = in.From(1);
      last_string_ = in.words;
    } else if (in.op == Op::OpConstant) {
      values_[in[1]] = in[2];
    } else if (IsIgnored(in)) {
      dropped_.insert(in[kResult]);
      if (Is(in, NonSemanticShaderDebugInfo100DebugSource) && strings_.contains(in[kOperands])) {
        values_[in[kResult]] = in[kOperands];
        pieces_.push_back({in[kOperands], in[kOperands + 1]});
      } else if (Is(in, NonSemanticShaderDebugInfo100DebugSourceContinued)) {
        pieces_.push_back({0, in[kOperands]});
      }
    }
  }

  void Rewrite(const spirv::Instruction& in) {
    if (IsIgnored(in)) {
      // Nothing may stand between a merge instruction and its branch.
      if (previous_ == Op::OpSelectionMerge || previous_ == Op::OpLoopMerge) return;
      if (Is(in, NonSemanticShaderDebugInfo100DebugNoLine)) Emit(Op::OpNoLine, {});
      const Id file = Value(in[kOperands]);
      if (Is(in, NonSemanticShaderDebugInfo100DebugLine) && strings_.contains(file)) {
        Emit(Op::OpLine, {file, Value(in[kOperands + 1]), Value(in[kOperands + 3])});
      }
      return;
    }
    const bool names_id =
        in.op == Op::OpExtInstImport || in.op == Op::OpName || in.op == Op::OpDecorate;
    if (names_id && dropped_.contains(in[0])) return;
    Emit(in.op, {}, in.From(0));
    if (in.words == last_string_) EmitSources();
  }

  void EmitSources() {
    absl::flat_hash_set<Id> copied;  // Each text once, so that the module at most doubles.
    bool open = false;
    for (const SourcePiece& piece : pieces_) {
      const auto text = strings_.find(piece.text);
      open = (open || piece.file != 0) && text != strings_.end() && !text->second.empty() &&
             copied.insert(piece.text).second;
      if (!open) continue;
      // The text gets an instruction of its own, since it may fill one.
      if (piece.file != 0) Emit(Op::OpSource, {0, 0, piece.file, 0});
      Emit(Op::OpSourceContinued, {}, text->second);
    }
  }

  void Emit(Op op, std::initializer_list<uint32_t> head, std::span<const uint32_t> tail = {}) {
    out_.push_back(spirv::FirstWord(op, 1 + head.size() + tail.size()));
    out_.insert(out_.end(), head);
    out_.insert(out_.end(), tail.begin(), tail.end());
    previous_ = op;
  }

  absl::flat_hash_set<Id> dropped_;
  absl::flat_hash_set<Id> debug_sets_;
  absl::flat_hash_map<Id, std::span<const uint32_t>> strings_;
  absl::flat_hash_map<Id, uint32_t> values_;  // A constant's low word, or a DebugSource's file.
  std::vector<SourcePiece> pieces_;
  const uint32_t* last_string_ = nullptr;
  Op previous_ = Op::OpNop;
  std::vector<uint32_t> out_;
};

}  // namespace

std::vector<uint32_t> ReduceDebugInfo(std::span<const uint32_t> words) {
  return Reducer().Run(words);
}

}  // namespace spv2wgsl::load
