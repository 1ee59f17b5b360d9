// See kernel.h. The module has not been validated yet, so nothing here relies on it being valid.
//
//   %x = OpPhi %int %a %entry %a %entry %b %late      %x = OpPhi %int %a %entry %b %late
#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "legalize/producers/kernel/kernel.h"
#include "spirv/rewriter.h"
#include "spirv/views.h"
#include "spirv/words.h"

namespace spv2wgsl::legalize {
namespace {

using spirv::As;
using spirv::Node;
using spirv::Rewriter;
using spirv::Section;
using spirv::Word;
using enum spv::Op;

constexpr size_t kMaxInterface = 60000;
constexpr size_t kMaxInterfaces = 1U << 22;

void RemoveRepeatedDecorations(Rewriter& out) {
  std::set<std::vector<uint32_t>> seen;
  for (Node& inst : out.section(Section::kDecorations)) {
    std::vector<uint32_t> key = {Word(inst.op), inst.id};
    key.insert(key.end(), inst.words, inst.words + inst.size);
    if (!seen.insert(std::move(key)).second) inst.Remove();
  }
}

// LLVM keeps a large literal in a constant of its address space 0, which arrives as a Function
// variable outside any function. It becomes a constant, and each function that uses it gets a copy.
void CopyLiteralsIntoFunctions(Rewriter& out) {
  constexpr uint32_t kConstant = Word(spv::StorageClass::UniformConstant);
  absl::flat_hash_map<Id, Id> former_types;
  for (Node& global : out.section(Section::kGlobals)) {
    const auto variable = As<spirv::Variable>(global);
    if (global.op != OpVariable || variable.initializer == 0 ||
        variable.storage != spv::StorageClass::Function || out[global.type].op != OpTypePointer) {
      continue;
    }
    const Id pointee = As<spirv::TypePointer>(out[global.type]).pointee;
    Node& type = out.Make(OpTypePointer, 0, out.NewId(), {kConstant, pointee});
    type.MoveBefore(global);
    former_types[global.id] = std::exchange(global.type, type.id);
    out.SetOperands(global, {kConstant, variable.initializer});
  }
  if (former_types.empty()) return;

  for (Rewriter::Function& function : out.functions()) {
    if (function.blocks.empty()) continue;
    std::map<Id, Id> copies;
    Rewriter::ForEachIn(function, [&](Node& user) {
      out.MapIds(user, [&](Id id) {
        if (!former_types.contains(id)) return id;
        Id& copy = copies[id];
        if (copy == 0) copy = out.NewId();
        return copy;
      });
    });
    // The variables that come after these are moved up later.
    Node& first = function.blocks[0]->code.front();
    for (const auto& [literal, copy] : copies) {
      out.cursor.origin = out[literal].origin;
      out.Make(OpVariable, former_types[literal], copy, {Word(spv::StorageClass::Function)})
          .MoveBefore(first);
      out.Make(OpCopyMemory, 0, 0, {copy, literal}).MoveBefore(first);
    }
  }
}

// An interface may list more than its entry point uses.
void ListEveryVariable(Rewriter& out) {
  std::vector<Id> variables;
  for (const Node& global : out.section(Section::kGlobals)) {
    if (global.op == OpVariable) variables.push_back(global.id);
  }
  size_t listed = 0;
  auto entry = out.original().entry_points().begin();
  for (Node& inst : out.section(Section::kEntryPoints)) {
    listed += variables.size();
    if (variables.size() > kMaxInterface || listed > kMaxInterfaces) return;
    std::vector<uint32_t> operands =
        spirv::WithString({Word(entry->model), entry->function}, entry->name);
    operands.insert(operands.end(), variables.begin(), variables.end());
    out.SetOperands(inst, operands);
    ++entry;
  }
}

// LLVM lists a predecessor once for each of its switch cases.
void RemoveRepeatedPredecessors(Rewriter& out, Node& inst) {
  const auto phi = As<spirv::Phi>(inst);
  absl::flat_hash_set<Id> seen;
  std::vector<Id> operands;
  for (uint32_t i = 0; i < phi.count; ++i) {
    if (seen.insert(phi.parent(i)).second) {
      operands.insert(operands.end(), {phi.value(i), phi.parent(i)});
    }
  }
  out.SetOperands(inst, operands);
}

void RepairInstructions(Rewriter& out) {
  out.ForEachInFunctions([&](Node& inst) {
    if (inst.op == OpPhi) RemoveRepeatedPredecessors(out, inst);
    if (inst.op == OpAtomicCompareExchangeWeak) inst.op = OpAtomicCompareExchange;
    if (inst.op == OpVariable) out.cursor.function->variables.Append(inst);
    if (spirv::IsMerge(inst.op) || inst.op == OpLifetimeStart || inst.op == OpLifetimeStop) {
      inst.Remove();
    }
  });
}

// Reverse post-order puts a block after its dominators. Unreachable blocks go last.
void SortBlocks(const Rewriter& out, Rewriter::Function& function) {
  if (function.blocks.empty()) return;
  absl::flat_hash_map<Id, Rewriter::Block*> unvisited;
  for (Rewriter::Block* block : function.blocks) unvisited[block->id()] = block;

  absl::flat_hash_map<Id, size_t> finished;
  size_t clock = 0;
  // A block is on the stack twice: by label, to be opened, and beneath that, to be closed.
  std::vector<std::pair<Id, Rewriter::Block*>> stack = {{function.blocks[0]->id(), nullptr}};
  while (!stack.empty()) {
    const auto [label, closing] = stack.back();
    stack.pop_back();
    if (closing != nullptr) finished[closing->id()] = ++clock;
    const auto found = unvisited.find(label);
    if (found == unvisited.end()) continue;
    Rewriter::Block* block = found->second;
    unvisited.erase(found);
    stack.emplace_back(0, block);
    spirv::ForEachId(out, block->terminator(), [&](Id id) { stack.emplace_back(id, nullptr); });
  }
  std::ranges::stable_sort(function.blocks, std::greater(),
                           [&](const Rewriter::Block* block) { return finished[block->id()]; });
}

bool Needed(const spirv::Module& module, const Context&) { return IsKernel(module); }

std::unique_ptr<spirv::Module> Run(const spirv::Module& module, Context& context) {
  for (const spirv::Instruction& inst : module.instructions()) {
    if (inst.op == OpFunctionPointerCallINTEL || inst.op == OpConstantFunctionPointerINTEL) {
      context.diagnostics.Unsupported(inst.origin, "A function pointer",
                                      "call each function by name, from a switch");
    }
  }
  if (context.diagnostics.failed()) return nullptr;

  Rewriter out(module);
  // From this version, OpSelect takes what LLVM's select does.
  out.RequireVersion(spirv::VersionWord(4));
  RemoveRepeatedDecorations(out);
  CopyLiteralsIntoFunctions(out);
  ListEveryVariable(out);
  RepairInstructions(out);
  for (Rewriter::Function& function : out.functions()) SortBlocks(out, function);
  return out.Finish();
}

}  // namespace

constexpr Pass kRepairKernel = {"kernel-repair", Needed, Run};

}  // namespace spv2wgsl::legalize
