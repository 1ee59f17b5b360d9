// What a pass leaves to `Rewriter::Finish`, so that each of its edits can be local.
#include <utility>

#include "spirv/classes.h"
#include "spirv/rewriter.h"

namespace spv2wgsl::spirv {

void Rewriter::ApplyReplacements() {
  if (replacements_.empty()) return;
  const auto apply = [&](Node& inst) {
    MapIds(inst, [&](Id id) { return Replacement(id); });
    inst.type = Replacement(inst.type);
  };
  for (const Section which : {Section::kEntryPoints, Section::kExecutionModes, Section::kGlobals}) {
    for (Node& inst : section(which)) apply(inst);
  }
  for (Function& function : functions_) ForEachIn(function, apply);
}

// Moves what the pass added or asked for, and what that needs, before the first declaration that
// uses it. The original's own forward references stay, for the validator to judge.
void Rewriter::SortGlobals() {
  if (requested_.empty() && definitions_.size() == original_.bound()) return;
  Code& globals = section(Section::kGlobals);
  std::vector<Node*> order;
  std::vector<uint32_t> ranks(definitions_.size());  // From 1; 0 for what is no global.
  for (Node& inst : globals) {
    order.push_back(&inst);
    if (inst.id != 0 && inst.id < ranks.size())
      ranks[inst.id] = static_cast<uint32_t>(order.size());
  }

  std::vector<bool> opened(order.size() + 1);
  std::vector<bool> placed(order.size() + 1);
  std::vector<uint32_t> stack;
  for (uint32_t root = 1; root <= order.size(); ++root) {
    stack.push_back(root);
    while (!stack.empty()) {
      const uint32_t rank = stack.back();
      Node& inst = *order[rank - 1];
      if (opened[rank]) {
        if (!placed[rank]) globals.Append(inst);
        placed[rank] = true;
        stack.pop_back();
        continue;
      }
      opened[rank] = true;
      const auto need = [&](Id id) {
        if (id >= ranks.size() || ranks[id] == 0 || opened[ranks[id]]) return;
        if (ranks[id] < rank || id >= original_.bound() || requested_.contains(id)) {
          stack.push_back(ranks[id]);
        }
      };
      if (inst.op == OpTypeForwardPointer) continue;
      need(inst.type);
      ForEachId(*this, inst, need);
    }
  }
}

void Rewriter::DropStaleAnnotations() {
  std::vector<bool> present(definitions_.size());
  const auto note = [&](const Node& inst) {
    if (inst.id < present.size()) present[inst.id] = true;
  };
  for (const Code& code : sections_) {
    for (const Node& inst : code) note(inst);
  }
  for (Function& function : functions_) {
    if (!function.removed) ForEachIn(function, note);
  }
  // An id that was never defined is a fault of the module's, which is not to be hidden.
  const auto is_gone = [&](Id id) { return Find(id) != nullptr && !present[id]; };
  // The targets are the operands from `first` on, and each takes `stride` words.
  const auto drop_targets = [&](Node& inst, uint32_t first, uint32_t stride) {
    std::vector<uint32_t> kept;
    for (uint32_t i = 0; i < inst.size; ++i) {
      if (i < first || !is_gone(inst[i - (i - first) % stride])) kept.push_back(inst[i]);
    }
    if (kept.size() != inst.size) SetOperands(inst, kept);
  };

  for (const Section which : {Section::kExecutionModes, Section::kNames, Section::kDecorations}) {
    for (Node& inst : section(which)) {
      if (is_gone(inst[0])) {
        inst.Remove();
      } else if (IsOneOf(inst.op, OpGroupDecorate, OpGroupMemberDecorate)) {
        drop_targets(inst, 1, inst.op == OpGroupDecorate ? 1 : 2);
      }
    }
  }
  for (Node& entry : section(Section::kEntryPoints)) {
    drop_targets(entry, static_cast<uint32_t>(3 + entry.String(2).size() / 4), 1);
  }
}

std::unique_ptr<Module> Rewriter::Finish() {
  ApplyReplacements();
  SortGlobals();
  DropStaleAnnotations();

  Module::Contents contents{.version = version_, .bound = static_cast<Id>(definitions_.size())};
  contents.instructions.reserve(original_.instructions().size());
  const auto add = [&](const Node& inst) { contents.Add(inst); };
  for (const Code& code : sections_) {
    for (const Node& inst : code) add(inst);
  }
  for (Function& function : functions_) {
    if (!function.removed) ForEachIn(function, add);
  }
  return std::make_unique<Module>(std::move(contents));
}

}  // namespace spv2wgsl::spirv
