// See kernel.h. The module has not been validated yet, so nothing here relies on it being valid.
#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "legalize/kernel/passes.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using spvtools::opt::BasicBlock;
using spvtools::opt::Function;
using spvtools::opt::Instruction;
using enum spv::Op;

// From this version, OpSelect takes what LLVM's select does.
constexpr uint32_t kVersion = 0x10400;
constexpr size_t kMaxInterface = 60000;
constexpr size_t kMaxInterfaces = 1U << 22;

std::unique_ptr<Instruction> Take(Instruction* instruction) {
  instruction->RemoveFromList();
  return std::unique_ptr<Instruction>(instruction);
}

void RemoveRepeatedDecorations(spvtools::opt::Module& module) {
  std::set<std::vector<uint32_t>> seen;
  std::vector<Instruction*> repeated;
  for (Instruction& annotation : module.annotations()) {
    std::vector<uint32_t> words;
    annotation.ToBinaryWithoutAttachedDebugInsts(&words);
    if (!seen.insert(std::move(words)).second) repeated.push_back(&annotation);
  }
  for (Instruction* annotation : repeated) Take(annotation);
}

// LLVM keeps a large literal in a constant of its address space 0, which arrives as a Function
// variable outside any function. It becomes a constant, and each function that uses it gets a copy.
void CopyLiteralsIntoFunctions(spvtools::opt::IRContext& context) {
  const auto make = [&](spv::Op op, Id type, Id id, const Instruction::OperandList& operands) {
    return std::make_unique<Instruction>(&context, op, type, id, operands);
  };
  const auto storage = [](spv::StorageClass value) {
    return spvtools::opt::Operand(SPV_OPERAND_TYPE_STORAGE_CLASS, {static_cast<uint32_t>(value)});
  };
  absl::flat_hash_map<Id, Id> pointees;
  absl::flat_hash_map<Id, Id> former_types;
  for (Instruction& global : context.types_values()) {
    if (global.opcode() == OpTypePointer) {
      pointees[global.result_id()] = global.GetSingleWordInOperand(1);
    }
    if (global.opcode() != OpVariable || global.NumInOperands() != 2 ||
        global.GetInOperand(0) != storage(spv::StorageClass::Function) ||
        !pointees.contains(global.type_id())) {
      continue;
    }
    const Id type = context.TakeNextId();
    if (type == 0) return;
    global.InsertBefore(make(OpTypePointer, 0, type,
                             {storage(spv::StorageClass::UniformConstant),
                              {SPV_OPERAND_TYPE_ID, {pointees[global.type_id()]}}}));
    former_types[global.result_id()] = global.type_id();
    global.SetResultType(type);
    global.SetInOperand(0, {static_cast<uint32_t>(spv::StorageClass::UniformConstant)});
  }
  if (former_types.empty()) return;

  for (Function& function : *context.module()) {
    if (function.IsDeclaration() || function.begin()->begin() == function.begin()->end()) continue;
    std::map<Id, Id> copies;
    function.ForEachInst([&](Instruction* user) {
      user->ForEachInId([&](uint32_t* id) {
        if (!former_types.contains(*id)) return;
        Id& copy = copies[*id];
        if (copy == 0) copy = context.TakeNextId();
        if (copy != 0) *id = copy;
      });
    });
    // The variables that come after these are moved up later.
    Instruction& first = *function.begin()->begin();
    for (const auto& [literal, copy] : copies) {
      if (copy == 0) return;
      first.InsertBefore(
          make(OpVariable, former_types[literal], copy, {storage(spv::StorageClass::Function)}));
      first.InsertBefore(make(OpCopyMemory, 0, 0,
                              {{SPV_OPERAND_TYPE_ID, {copy}}, {SPV_OPERAND_TYPE_ID, {literal}}}));
    }
  }
}

// An interface may list more than its entry point uses.
void ListEveryVariable(spvtools::opt::Module& module) {
  std::vector<Id> variables;
  for (const Instruction& global : module.types_values()) {
    if (global.opcode() == OpVariable) variables.push_back(global.result_id());
  }
  size_t listed = 0;
  for (Instruction& entry_point : module.entry_points()) {
    listed += variables.size();
    if (variables.size() > kMaxInterface || listed > kMaxInterfaces) return;
    while (entry_point.NumInOperands() > 3) {
      entry_point.RemoveInOperand(entry_point.NumInOperands() - 1);
    }
    for (const Id id : variables) entry_point.AddOperand({SPV_OPERAND_TYPE_ID, {id}});
  }
}

// LLVM lists a predecessor once for each of its switch cases.
void RemoveRepeatedPredecessors(Instruction& phi) {
  absl::flat_hash_set<Id> seen;
  Instruction::OperandList operands;
  for (uint32_t i = 0; i + 1 < phi.NumInOperands(); i += 2) {
    if (!seen.insert(phi.GetSingleWordInOperand(i + 1)).second) continue;
    operands.insert(operands.end(), {phi.GetInOperand(i), phi.GetInOperand(i + 1)});
  }
  phi.SetInOperands(std::move(operands));
}

void RepairInstructions(Function& function) {
  std::vector<Instruction*> hints;
  std::vector<Instruction*> variables;
  for (BasicBlock& block : function) {
    for (Instruction& instruction : block) {
      const spv::Op op = instruction.opcode();
      if (op == OpPhi) RemoveRepeatedPredecessors(instruction);
      if (op == OpAtomicCompareExchangeWeak) instruction.SetOpcode(OpAtomicCompareExchange);
      if (op == OpVariable) variables.push_back(&instruction);
      if (op == OpLoopMerge || op == OpSelectionMerge || op == OpLifetimeStart ||
          op == OpLifetimeStop) {
        hints.push_back(&instruction);
      }
    }
  }
  for (Instruction* hint : hints) Take(hint);
  std::ranges::reverse(variables);
  for (Instruction* variable : variables) {
    std::unique_ptr<Instruction> moved = Take(variable);
    function.begin()->begin()->InsertBefore(std::move(moved));
  }
}

// Reverse post-order puts a block after its dominators. Unreachable blocks go last.
void SortBlocks(Function& function) {
  absl::flat_hash_map<Id, BasicBlock*> unvisited;
  for (BasicBlock& block : function) unvisited[block.id()] = &block;

  absl::flat_hash_map<Id, size_t> finished;
  size_t clock = 0;
  // A block is on the stack twice: by label, to be opened, and beneath that, to be closed.
  std::vector<std::pair<Id, BasicBlock*>> stack = {{function.begin()->id(), nullptr}};
  while (!stack.empty()) {
    const auto [label, closing] = stack.back();
    stack.pop_back();
    if (closing != nullptr) finished[closing->id()] = ++clock;
    const auto found = unvisited.find(label);
    if (found == unvisited.end()) continue;
    BasicBlock* block = found->second;
    unvisited.erase(found);
    stack.emplace_back(0, block);
    block->tail()->ForEachInId([&](const uint32_t* id) { stack.emplace_back(*id, nullptr); });
  }
  std::stable_sort(function.begin().Get(), function.end().Get(), [&](const auto& a, const auto& b) {
    return finished[a->id()] > finished[b->id()];
  });
}

}  // namespace

void Repair(spvtools::opt::IRContext& context) {
  spvtools::opt::Module& module = *context.module();
  module.set_version(std::max(module.version(), kVersion));
  RemoveRepeatedDecorations(module);
  CopyLiteralsIntoFunctions(context);
  ListEveryVariable(module);
  for (Function& function : module) {
    const bool whole = std::all_of(function.begin(), function.end(), [](BasicBlock& block) {
      return block.begin() != block.end() && block.tail()->IsBlockTerminator();
    });
    if (function.IsDeclaration() || !whole) continue;
    RepairInstructions(function);
    SortBlocks(function);
  }
  context.InvalidateAnalysesExceptFor(spvtools::opt::IRContext::kAnalysisNone);
}

}  // namespace spv2wgsl::legalize::kernel
