#include "legalize/zig/zig.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "legalize/editor.h"
#include "legalize/zig/pointer_arguments.h"

namespace spv2wgsl::legalize {
namespace {

using spv::Op;

void AddBlockDecorations(Editor& editor) {
  const load::Module& module = editor.original();
  absl::flat_hash_set<Id> decorated;
  for (const load::Instruction& variable : module.globals()) {
    if (variable.op != Op::OpVariable) continue;
    using enum spv::StorageClass;
    const spv::StorageClass storage{variable[0]};
    const Id type = module[variable.type][1];
    if ((storage != StorageBuffer && storage != Uniform && storage != PushConstant) ||
        module[type].op != Op::OpTypeStruct || module.Has(type, spv::Decoration::Block) ||
        module.Has(type, spv::Decoration::BufferBlock) || !decorated.insert(type).second) {
      continue;
    }
    auto block = editor.Make(Op::OpDecorate, 0, 0, {type});
    block->AddOperand(
        {SPV_OPERAND_TYPE_DECORATION, {static_cast<uint32_t>(spv::Decoration::Block)}});
    editor.context()->module()->AddAnnotationInst(std::move(block));
  }
}

// Removes the local variables that hold a pointer, are stored once and are otherwise only loaded.
void ForwardStoredPointers(opt::Function& function, Editor& editor) {
  struct Slot {
    Id value = 0;
    bool simple = true;
    std::vector<const opt::Instruction*> instructions;
  };
  const load::Module& module = editor.original();
  absl::flat_hash_map<Id, Slot> slots;
  function.ForEachInst([&](opt::Instruction* in) {
    if (in->opcode() == Op::OpVariable && in->IsInAList() && in->NumInOperands() == 1 &&
        module[module[in->type_id()][1]].op == Op::OpTypePointer) {
      slots[in->result_id()].instructions.push_back(in);
    }
    bool first = true;
    in->ForEachInId([&](const Id* id) {
      const bool is_address = std::exchange(first, false);
      const auto found = slots.find(*id);
      if (found == slots.end()) return;
      Slot& slot = found->second;
      const bool first_store = in->opcode() == Op::OpStore && slot.value == 0;
      if (first_store) slot.value = in->GetSingleWordInOperand(1);
      slot.simple &= is_address && (first_store || (in->opcode() == Op::OpLoad && slot.value != 0));
      slot.instructions.push_back(in);
    });
  });

  absl::flat_hash_map<Id, Id> replacements;
  const auto replace = [&](Id* id) {
    if (const auto found = replacements.find(*id); found != replacements.end()) *id = found->second;
  };
  // In order, so that a pointer that is stored again has been replaced already.
  function.ForEachInst([&](opt::Instruction* in) {
    if (in->opcode() != Op::OpLoad) return;
    const auto slot = slots.find(in->GetSingleWordInOperand(0));
    if (slot == slots.end() || !slot->second.simple) return;
    replace(&slot->second.value);
    replacements[in->result_id()] = slot->second.value;
  });
  function.ForEachInst([&](opt::Instruction* in) { in->ForEachInId(replace); });
  for (const auto& [variable, slot] : slots) {
    if (!slot.simple) continue;
    for (const opt::Instruction* instruction : slot.instructions) {
      editor.Forget(instruction->result_id());
      Editor::Remove(*instruction);
    }
  }
}

void RemoveUnused(Editor& editor) {
  opt::Module& module = *editor.context()->module();
  absl::flat_hash_map<Id, const opt::Function*> functions;
  for (const opt::Function& function : module) functions[function.result_id()] = &function;
  absl::flat_hash_set<Id> used;
  std::vector<const opt::Function*> pending;
  const auto use = [&](const opt::Instruction* in) {
    used.insert(in->type_id());
    in->ForEachInId([&](const Id* id) {
      if (used.insert(*id).second && functions.contains(*id)) pending.push_back(functions[*id]);
    });
  };
  for (const opt::Instruction& in : module.entry_points()) use(&in);
  for (const opt::Instruction& in : module.execution_modes()) use(&in);
  while (!pending.empty()) {
    const opt::Function* function = pending.back();
    pending.pop_back();
    function->ForEachInst(use);
  }

  // Erasing is cheap only at the end.
  const auto is_used = [&](const auto& function) { return used.contains(function->result_id()); };
  const auto first_unused =
      std::stable_partition(module.begin().Get(), module.end().Get(), is_used);
  for (auto count = module.end().Get() - first_unused; count > 0; --count) {
    auto last = --module.end();
    last->ForEachInst([&](opt::Instruction* in) { editor.Forget(in->result_id()); });
    last.Erase();
  }
  std::vector<const opt::Instruction*> globals;
  for (const opt::Instruction& in : module.types_values()) globals.push_back(&in);
  for (; !globals.empty(); globals.pop_back()) {
    const opt::Instruction& global = *globals.back();
    if (global.opcode() == Op::OpVariable || !global.HasResultId() ||
        used.contains(global.result_id()) ||
        editor.original().Has(global.result_id(), spv::Decoration::BuiltIn)) {
      use(&global);
    } else {
      editor.Forget(global.result_id());
      Editor::Remove(global);
    }
  }
}

}  // namespace

bool IsFromZig(const load::Module& module) {
  const auto debug = module.context().module()->debugs1();
  return std::any_of(debug.begin(), debug.end(), [](const opt::Instruction& in) {
    return in.opcode() == Op::OpSource &&
           spv::SourceLanguage{in.GetSingleWordInOperand(0)} == spv::SourceLanguage::Zig;
  });
}

bool RepairZigModule(const load::Module& module, load::Diagnostics& diagnostics) {
  Editor editor(module);
  AddBlockDecorations(editor);
  for (opt::Function& function : *module.context().module())
    ForwardStoredPointers(function, editor);
  if (!PassWholeVariables(editor, diagnostics)) return false;
  RemoveUnused(editor);
  editor.Finish();
  return true;
}

}  // namespace spv2wgsl::legalize
