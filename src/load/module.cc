#include "load/module.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "load/debug_info.h"
#include "load/text.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::load {
namespace {

namespace opt = spvtools::opt;
using spv::Op;

constexpr Instruction kEmpty;
constexpr uint32_t kNameKind = UINT32_MAX;

// Removes and returns the leading instructions that `belongs` accepts.
template <typename Predicate>
std::span<const Instruction> TakeWhile(std::span<const Instruction>& rest, Predicate belongs) {
  size_t count = 0;
  while (count < rest.size() && belongs(rest[count].op)) ++count;
  const auto taken = rest.first(count);
  rest = rest.subspan(count);
  return taken;
}

template <Op... kOps>
bool Is(Op op) {
  return ((op == kOps) || ...);
}

}  // namespace

std::string_view Instruction::String(uint32_t index) const {
  if (index >= size) return {};
  const std::string_view bytes(reinterpret_cast<const char*>(words + index),
                               size_t{size - index} * 4);
  return bytes.substr(0, bytes.find('\0'));
}

Module::Module(opt::IRContext& context)
    : context_(context),
      version_(context.module()->version()),
      definitions_(std::max(context.module()->id_bound(), 1U), &kEmpty),
      indices_(definitions_.size(), kNoIndex) {
  Flatten();
  const uint32_t* words = words_.data();
  for (Instruction& instruction : instructions_) {
    instruction.words = words;
    words += instruction.size;
    if (instruction.id >= bound()) {
      if (out_of_bounds_ == nullptr) out_of_bounds_ = &instruction;
    } else if (instruction.id != 0) {
      definitions_[instruction.id] = &instruction;
    }
  }

  std::span<const Instruction> rest = instructions_;
  TakeWhile(rest, Is<Op::OpExtInstImport>);
  for (const Instruction& entry : TakeWhile(rest, Is<Op::OpEntryPoint>)) {
    const std::string_view name = entry.String(2);
    entry_points_.push_back({&entry, static_cast<spv::ExecutionModel>(entry[0]), entry[1], name,
                             entry.From(static_cast<uint32_t>(3 + name.size() / 4))});
  }
  execution_modes_ = TakeWhile(rest, Is<Op::OpExecutionMode, Op::OpExecutionModeId>);
  IndexAnnotations(
      TakeWhile(rest, Is<Op::OpName, Op::OpMemberName, Op::OpDecorate, Op::OpMemberDecorate,
                         Op::OpDecorateId, Op::OpDecorateString, Op::OpMemberDecorateString,
                         Op::OpDecorationGroup, Op::OpGroupDecorate, Op::OpGroupMemberDecorate>));
  globals_ = TakeWhile(rest, [](Op op) { return op != Op::OpFunction; });
  IndexFunctions(rest);
}

// Copies the instructions in the module's order. `Instruction::words` is set once all have a place.
void Module::Flatten() {
  const opt::Module& module = *context_.module();
  instructions_.reserve(size_t{bound()} * 2 + 32);
  words_.reserve(size_t{bound()} * 6 + 128);

  absl::InlinedVector<Id, 2> ignored_sets;
  const auto add = [&](const opt::Instruction& source) {
    Instruction instruction{.op = source.opcode(), .source = &source};
    if (instruction.op == Op::OpNop) return;
    auto operand = source.begin();
    if (source.HasResultType()) instruction.type = (operand++)->words[0];
    if (source.HasResultId()) instruction.id = (operand++)->words[0];
    if (Is<Op::OpExtInst, Op::OpExtInstWithForwardRefsKHR>(instruction.op) &&
        std::binary_search(ignored_sets.begin(), ignored_sets.end(), operand->words[0])) {
      return;
    }
    const size_t start = words_.size();
    for (const auto end = source.end(); operand != end; ++operand) {
      if (operand->words.size() == 1) {
        words_.push_back(operand->words[0]);
      } else {
        words_.insert(words_.end(), operand->words.begin(), operand->words.end());
      }
    }
    instruction.size = static_cast<uint32_t>(words_.size() - start);
    instructions_.push_back(instruction);
  };
  const auto add_all = [&](const auto& range) {
    for (const opt::Instruction& instruction : range) add(instruction);
  };

  for (const opt::Instruction& import : module.ext_inst_imports()) {
    add(import);
    Instruction copy = instructions_.back();
    copy.words = words_.data() + words_.size() - copy.size;
    if (IsIgnoredInstructionSet(copy.String(0))) ignored_sets.push_back(copy.id);
  }
  std::sort(ignored_sets.begin(), ignored_sets.end());
  add_all(module.entry_points());
  add_all(module.execution_modes());
  add_all(module.debugs2());
  add_all(module.annotations());
  add_all(module.types_values());

  size_t function_count = 0;
  size_t block_count = 0;
  for (const opt::Function& function : module) {
    ++function_count;
    add(function.DefInst());
    function.ForEachParam([&add](const opt::Instruction* parameter) { add(*parameter); });
    for (const opt::BasicBlock& block : function) {
      ++block_count;
      add(*block.GetLabelInst());
      add_all(block);
    }
  }
  functions_.reserve(function_count);
  blocks_.reserve(block_count);
}

void Module::IndexFunctions(std::span<const Instruction> code) {
  const auto set_index = [this](Id id, size_t index) {
    if (id < bound()) indices_[id] = static_cast<uint32_t>(index);
  };
  while (!code.empty()) {
    Function function;
    function.definition = &code.front();
    code = code.subspan(1);
    function.parameters = TakeWhile(code, Is<Op::OpFunctionParameter>);
    const size_t first_block = blocks_.size();
    while (!code.empty() && code.front().op == Op::OpLabel) {
      Block block;
      block.id = code.front().id;
      code = code.subspan(1);
      block.body = TakeWhile(code, [](Op op) { return !Is<Op::OpLabel, Op::OpFunction>(op); });
      const auto take_last = [&block] {
        const Instruction* last = &block.body.back();
        block.body = block.body.first(block.body.size() - 1);
        return last;
      };
      block.terminator = block.body.empty() ? &kEmpty : take_last();
      if (!block.body.empty() && Is<Op::OpSelectionMerge, Op::OpLoopMerge>(block.body.back().op)) {
        block.merge = take_last();
      }
      set_index(block.id, blocks_.size() - first_block);
      blocks_.push_back(block);
    }
    function.blocks = std::span(blocks_).subspan(first_block);
    set_index(function.definition->id, functions_.size());
    functions_.push_back(function);
  }
}

void Module::IndexAnnotations(std::span<const Instruction> instructions) {
  annotations_.reserve(instructions.size());
  bool has_groups = false;
  for (const Instruction& in : instructions) {
    const auto index = static_cast<uint32_t>(&in - instructions_.data());
    if (in.op == Op::OpName) {
      annotations_.push_back({in[0], kNoMember, kNameKind, index});
    } else if (in.op == Op::OpMemberName) {
      annotations_.push_back({in[0], in[1], kNameKind, index});
    } else if (in.op == Op::OpDecorateString) {
      annotations_.push_back({in[0], kNoMember, in[1], index});
    } else if (in.op == Op::OpMemberDecorateString) {
      annotations_.push_back({in[0], in[1], in[2], index});
    } else if (Is<Op::OpDecorate, Op::OpDecorateId>(in.op)) {
      annotations_.push_back({in[0], kNoMember, in[1], in[2]});
    } else if (in.op == Op::OpMemberDecorate) {
      annotations_.push_back({in[0], in[1], in[2], in[3]});
    } else {
      has_groups = true;
    }
  }
  SortAnnotations();
  if (!has_groups) return;

  for (const Instruction& in : instructions) {
    if (!Is<Op::OpGroupDecorate, Op::OpGroupMemberDecorate>(in.op) || in[0] >= bound()) continue;
    const bool members = in.op == Op::OpGroupMemberDecorate;
    for (uint32_t at = first_annotation_[in[0]]; at < first_annotation_[in[0] + 1]; ++at) {
      const Annotation shared = annotations_[at];
      if (shared.kind == kNameKind || shared.member != kNoMember) break;
      for (uint32_t i = 1; i < in.size; i += members ? 2 : 1) {
        annotations_.push_back({in[i], members ? in[i + 1] : kNoMember, shared.kind, shared.value});
      }
    }
  }
  SortAnnotations();
}

// By counting for the ids, which leaves a few to sort for each.
void Module::SortAnnotations() {
  std::erase_if(annotations_, [this](const Annotation& a) { return a.id >= bound(); });
  first_annotation_.assign(size_t{bound()} + 1, 0);
  for (const Annotation& annotation : annotations_) ++first_annotation_[annotation.id];
  std::partial_sum(first_annotation_.begin(), first_annotation_.end(), first_annotation_.begin());
  std::vector<Annotation> sorted(annotations_.size());
  for (const Annotation& annotation : annotations_)
    sorted[--first_annotation_[annotation.id]] = annotation;
  for (auto begin = sorted.begin(); begin != sorted.end();) {
    const auto end = sorted.begin() + first_annotation_[begin->id + 1];
    if (end - begin > 1) std::sort(begin, end);
    begin = end;
  }
  // Repeats are dropped, since expanding a group would multiply them.
  const auto repeats = std::ranges::unique(sorted, [](const Annotation& a, const Annotation& b) {
    return a.id == b.id && a.member == b.member && a.kind == b.kind;
  });
  sorted.erase(repeats.begin(), repeats.end());
  annotations_ = std::move(sorted);
  if (annotations_.size() != first_annotation_.back()) SortAnnotations();
}

const Module::Annotation* Module::Find(Id id, uint32_t member, uint32_t kind) const {
  if (id >= bound()) return nullptr;
  const auto key = [](uint64_t high, uint32_t low) { return high << 32 | low; };
  const Annotation* end = annotations_.data() + first_annotation_[id + 1];
  const Annotation* found = std::partition_point(
      annotations_.data() + first_annotation_[id], end,
      [&](const Annotation& a) { return key(a.member, a.kind) < key(member, kind); });
  return found != end && found->member == member && found->kind == kind ? found : nullptr;
}

std::string_view Module::Name(Id id) const {
  const Annotation* name = Find(id, kNoMember, kNameKind);
  return name != nullptr ? instructions_[name->value].String(1) : std::string_view();
}

std::string_view Module::MemberName(Id type, uint32_t member) const {
  const Annotation* name = Find(type, member, kNameKind);
  return name != nullptr ? instructions_[name->value].String(2) : std::string_view();
}

std::string_view Module::Semantic(Id id, uint32_t member) const {
  const Annotation* found = Find(id, member, static_cast<uint32_t>(spv::Decoration::UserSemantic));
  if (found == nullptr || found->value >= instructions_.size()) return {};
  const Instruction& in = instructions_[found->value];
  if (!Is<Op::OpDecorateString, Op::OpMemberDecorateString>(in.op)) return {};
  return in.String(in.op == Op::OpDecorateString ? 2 : 3);
}

std::optional<uint32_t> Module::Decoration(Id id, spv::Decoration decoration,
                                           uint32_t member) const {
  const Annotation* found = Find(id, member, static_cast<uint32_t>(decoration));
  return found != nullptr ? std::optional(found->value) : std::nullopt;
}

std::string Describe(const Module& module, Id id) {
  const std::string_view name = module.Name(id);
  return name.empty() ? absl::StrCat("%", id) : "%" + Printable(name);
}

}  // namespace spv2wgsl::load
