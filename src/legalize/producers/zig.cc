#include "legalize/producers/zig.h"

#include <algorithm>
#include <vector>

#include "legalize/producers/pointer_arguments.h"
#include "spirv/dead_code.h"
#include "spirv/rewriter.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize {
namespace {

using spirv::As;
using spirv::Node;
using spirv::Rewriter;
using enum spv::Op;

void AddBlockDecorations(Rewriter& out) {
  const spirv::Module& module = out.original();
  absl::flat_hash_set<Id> decorated;
  for (const spirv::Instruction& variable : module.globals()) {
    if (variable.op != OpVariable) continue;
    using enum spv::StorageClass;
    const spv::StorageClass storage = As<spirv::Variable>(variable).storage;
    const Id type = As<spirv::TypePointer>(module[variable.type]).pointee;
    if ((storage != StorageBuffer && storage != Uniform && storage != PushConstant) ||
        module[type].op != OpTypeStruct || module.Has(type, spv::Decoration::Block) ||
        module.Has(type, spv::Decoration::BufferBlock) || !decorated.insert(type).second) {
      continue;
    }
    out.Decorate(type, spv::Decoration::Block);
  }
}

// Removes the local variables that hold a pointer, are stored once and are otherwise only loaded.
void ForwardStoredPointers(Rewriter& out, Rewriter::Function& function) {
  struct Slot {
    Id value = 0;
    bool simple = true;
    std::vector<Node*> instructions;
  };
  absl::flat_hash_map<Id, Slot> slots;
  std::vector<Id> variables;
  Rewriter::ForEachIn(function, [&](Node& inst) {
    if (inst.op == OpVariable && As<spirv::Variable>(inst).initializer == 0 &&
        out[As<spirv::TypePointer>(out[inst.type]).pointee].op == OpTypePointer) {
      slots[inst.id].instructions.push_back(&inst);
      variables.push_back(inst.id);
    }
    for (const uint32_t position : spirv::IdPositions(out, inst)) {
      const auto found = slots.find(inst[position]);
      if (found == slots.end()) continue;
      Slot& slot = found->second;
      const bool first_store = inst.op == OpStore && slot.value == 0;
      if (first_store) slot.value = As<spirv::Store>(inst).object;
      slot.simple &= position == 0 && (first_store || (inst.op == OpLoad && slot.value != 0));
      slot.instructions.push_back(&inst);
    }
  });

  for (const Id variable : variables) {
    const Slot& slot = slots[variable];
    if (!slot.simple) continue;
    for (Node* inst : slot.instructions) {
      if (inst->op == OpLoad) out.ReplaceUses(inst->id, slot.value);
      inst->Remove();
    }
  }
}

bool Needed(const spirv::Module& module, const Context&) {
  return std::ranges::any_of(
      module.section(spirv::Section::kSources), [](const spirv::Instruction& inst) {
        return inst.op == OpSource &&
               spirv::As<spirv::SourceLanguage>(inst).language == spv::SourceLanguage::Zig;
      });
}

std::unique_ptr<spirv::Module> Run(const spirv::Module& module, Context& context) {
  Rewriter out(module);
  AddBlockDecorations(out);
  for (Rewriter::Function& function : out.functions()) ForwardStoredPointers(out, function);
  const auto whole = PassWholeVariables(*out.Finish(), context.diagnostics);
  return whole != nullptr ? spirv::RemoveDeadCode(*whole, spirv::Sweep::kDeclarations) : nullptr;
}

}  // namespace

constexpr Pass kRepairZig = {"zig", Needed, Run};

}  // namespace spv2wgsl::legalize
