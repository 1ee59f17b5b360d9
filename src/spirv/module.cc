#include "spirv/module.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "spirv/classes.h"
#include "support/text.h"

namespace spv2wgsl::spirv {
namespace {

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

}  // namespace

Section SectionOf(Op op) {
  switch (op) {
    case OpCapability:
      return Section::kCapabilities;
    case OpExtension:
      return Section::kExtensions;
    case OpExtInstImport:
      return Section::kImports;
    case OpMemoryModel:
    case OpSamplerImageAddressingModeNV:
      return Section::kMemoryModel;
    case OpEntryPoint:
      return Section::kEntryPoints;
    case OpExecutionMode:
    case OpExecutionModeId:
      return Section::kExecutionModes;
    case OpString:
    case OpSource:
      return Section::kSources;
    case OpName:
    case OpMemberName:
      return Section::kNames;
    default:
      return ClassOf(op) == OpClass::kAnnotation ? Section::kDecorations : Section::kGlobals;
  }
}

Module::Module(Contents contents)
    : version_(contents.version),
      words_(std::move(contents.words)),
      instructions_(std::move(contents.instructions)),
      definitions_(std::max(contents.bound, 1U), &kEmpty),
      indices_(definitions_.size(), kNoIndex) {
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
  for (size_t i = 0; i + 1 < kSectionCount; ++i) {
    sections_[i] = TakeWhile(rest, [i](Op op) { return SectionOf(op) == static_cast<Section>(i); });
  }
  sections_.back() = TakeWhile(rest, [](Op op) { return op != OpFunction; });
  for (const Instruction& entry : section(Section::kEntryPoints)) {
    const std::string_view name = entry.String(2);
    entry_points_.push_back({&entry, static_cast<spv::ExecutionModel>(entry[0]), entry[1], name,
                             entry.From(static_cast<uint32_t>(3 + name.size() / 4))});
  }
  IndexAnnotations();
  IndexFunctions(rest);
}

void Module::IndexFunctions(std::span<const Instruction> code) {
  const auto set_index = [this](Id id, size_t index) {
    if (id < bound()) indices_[id] = static_cast<uint32_t>(index);
  };
  blocks_.reserve(static_cast<size_t>(std::ranges::count(code, OpLabel, &Instruction::op)));
  while (!code.empty()) {
    Function function;
    function.definition = &code.front();
    code = code.subspan(1);
    function.parameters = TakeWhile(code, [](Op op) { return op == OpFunctionParameter; });
    const size_t first_block = blocks_.size();
    while (!code.empty() && code.front().op == OpLabel) {
      Block block;
      block.id = code.front().id;
      code = code.subspan(1);
      block.body = TakeWhile(code, [](Op op) { return !IsOneOf(op, OpLabel, OpFunction); });
      const auto take_last = [&block] {
        const Instruction* last = &block.body.back();
        block.body = block.body.first(block.body.size() - 1);
        return last;
      };
      block.terminator = block.body.empty() ? &kEmpty : take_last();
      if (!block.body.empty() && IsMerge(block.body.back().op)) {
        block.merge = take_last();
      }
      set_index(block.id, blocks_.size() - first_block);
      blocks_.push_back(block);
    }
    function.blocks = std::span(blocks_).subspan(first_block);
    function.instructions = {function.definition, code.data()};
    set_index(function.definition->id, functions_.size());
    functions_.push_back(function);
  }
}

void Module::IndexAnnotations() {
  const std::span<const Instruction> instructions(section(Section::kNames).data(),
                                                  globals().data());
  annotations_.reserve(instructions.size());
  bool has_groups = false;
  for (const Instruction& in : instructions) {
    const auto index = static_cast<uint32_t>(&in - instructions_.data());
    if (in.op == OpName) {
      annotations_.push_back({in[0], kNoMember, kNameKind, index});
    } else if (in.op == OpMemberName) {
      annotations_.push_back({in[0], in[1], kNameKind, index});
    } else if (in.op == OpDecorateString) {
      annotations_.push_back({in[0], kNoMember, in[1], index});
    } else if (in.op == OpMemberDecorateString) {
      annotations_.push_back({in[0], in[1], in[2], index});
    } else if (IsOneOf(in.op, OpDecorate, OpDecorateId)) {
      annotations_.push_back({in[0], kNoMember, in[1], in[2]});
    } else if (in.op == OpMemberDecorate) {
      annotations_.push_back({in[0], in[1], in[2], in[3]});
    } else {
      has_groups = true;
    }
  }
  SortAnnotations();
  if (!has_groups) return;

  for (const Instruction& in : instructions) {
    if (!IsOneOf(in.op, OpGroupDecorate, OpGroupMemberDecorate) || in[0] >= bound()) continue;
    const bool members = in.op == OpGroupMemberDecorate;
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
  kinds_.resize(bound());
  for (const Annotation& annotation : annotations_) {
    ++first_annotation_[annotation.id];
    kinds_[annotation.id] |= BitOf(annotation.kind);
  }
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

const Module::Annotation* Module::Search(Id id, uint32_t member, uint32_t kind) const {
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
  const Annotation* found = Find(id, member, Word(spv::Decoration::UserSemantic));
  if (found == nullptr || found->value >= instructions_.size()) return {};
  const Instruction& in = instructions_[found->value];
  if (!IsOneOf(in.op, OpDecorateString, OpMemberDecorateString)) return {};
  return in.String(in.op == OpDecorateString ? 2 : 3);
}

bool Module::HasAny(std::initializer_list<spv::Decoration> decorations) const {
  return std::ranges::any_of(annotations_, [&](const Annotation& annotation) {
    return std::ranges::count(decorations, static_cast<spv::Decoration>(annotation.kind)) != 0;
  });
}

std::string Describe(const Module& module, Id id) {
  const std::string_view name = module.Name(id);
  return name.empty() ? Cat("%", id) : "%" + Printable(name);
}

}  // namespace spv2wgsl::spirv
