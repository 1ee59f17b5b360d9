// See passes.h.
#include <set>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/kernel/passes.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using spvtools::opt::Function;
using spvtools::opt::Instruction;
using enum spv::Op;

bool HasEffect(const Instruction& instruction) {
  const spv::Op op = instruction.opcode();
  return !instruction.HasResultId() || op == OpLabel || op == OpFunctionParameter ||
         op == OpFunctionCall || instruction.IsAtomicOp();
}

// The module-scope variables and the functions that each function names.
using Uses = absl::flat_hash_map<Id, std::set<Id>>;

void ListInterface(Instruction& entry_point, const Uses& uses) {
  std::set<Id> reached;
  std::vector<Id> work = {entry_point.GetSingleWordInOperand(1)};
  while (!work.empty()) {
    const auto function = uses.find(work.back());
    work.pop_back();
    if (function == uses.end()) continue;
    for (const Id id : function->second) {
      if (reached.insert(id).second) work.push_back(id);
    }
  }
  for (const Id id : reached) {
    if (!uses.contains(id)) entry_point.AddOperand({SPV_OPERAND_TYPE_ID, {id}});
  }
}

}  // namespace

void RemoveDeadCode(spvtools::opt::IRContext& context) {
  spvtools::opt::Module& module = *context.module();
  std::vector<const Instruction*> definitions(module.IdBound());
  absl::flat_hash_map<Id, Function*> functions;
  module.ForEachInst([&](Instruction* each) { definitions[each->result_id()] = each; });
  definitions[0] = nullptr;
  for (Function& function : module) functions[function.result_id()] = &function;

  std::vector<bool> live(module.IdBound());
  std::vector<const Instruction*> work;
  const auto mark = [&](Id id) {
    if (id >= live.size() || live[id] || definitions[id] == nullptr) return;
    live[id] = true;
    work.push_back(definitions[id]);
  };
  for (const Instruction& root : module.entry_points()) work.push_back(&root);
  for (const Instruction& root : module.execution_modes()) work.push_back(&root);
  while (!work.empty()) {
    const Instruction* instruction = work.back();
    work.pop_back();
    instruction->ForEachId([&](const uint32_t* id) { mark(*id); });
    if (instruction->opcode() != OpFunction || !functions.contains(instruction->result_id()))
      continue;
    functions.extract(instruction->result_id()).mapped()->ForEachInst([&](Instruction* inside) {
      if (HasEffect(*inside)) work.push_back(inside);
    });
  }

  // Every function has a caller whose effects are kept, so none is dead.
  std::vector<Instruction*> dead;
  module.ForEachInst([&](Instruction* each) {
    const spv::Op op = each->opcode();
    const bool describes = op == OpName || op == OpMemberName || op == OpDecorate ||
                           op == OpMemberDecorate || op == OpDecorateString ||
                           op == OpMemberDecorateString;
    const Id subject = describes ? each->GetSingleWordInOperand(0) : each->result_id();
    if (subject != 0 && subject < live.size() && !live[subject] && each->IsInAList()) {
      dead.push_back(each);
    }
  });
  for (Instruction* each : dead) {
    definitions[each->result_id()] = nullptr;
    each->RemoveFromList();
    delete each;
  }

  Uses uses;
  for (Function& function : module) {
    std::set<Id>& named = uses[function.result_id()];
    function.ForEachInst([&](Instruction* user) {
      user->ForEachInId([&](const uint32_t* id) {
        const Instruction* used = *id < definitions.size() ? definitions[*id] : nullptr;
        if (used == nullptr) return;
        const bool is_global =
            used->opcode() == OpVariable &&
            used->GetSingleWordInOperand(0) != static_cast<uint32_t>(spv::StorageClass::Function);
        if (is_global || used->opcode() == OpFunction) named.insert(*id);
      });
    });
  }
  for (Instruction& entry_point : module.entry_points()) ListInterface(entry_point, uses);
  context.InvalidateAnalysesExceptFor(spvtools::opt::IRContext::kAnalysisNone);
}

}  // namespace spv2wgsl::legalize::kernel
