#include "spirv/dead_code.h"

#include <algorithm>
#include <vector>

#include "spirv/rewriter.h"
#include "spirv/views.h"

namespace spv2wgsl::spirv {
namespace {

// Whether an instruction of a function does nothing but give its result. A volatile load counts:
// reading WebGPU's memory has no effect.
bool IsPure(const Module& module, const Instruction& inst) {
  if (inst.id == 0) return false;
  if (inst.op == OpExtInst) {
    // Modf, printf and the like write through a pointer.
    return std::ranges::none_of(As<ExtInst>(inst).operands,
                                [&](Id id) { return module.TypeOf(id).op == OpTypePointer; });
  }
  using enum OpClass;
  constexpr OpClass kPure[] = {kArithmetic, kBit,   kComposite, kConversion,
                               kDerivative, kImage, kMemory,    kRelationalAndLogical};
  return std::ranges::count(kPure, ClassOf(inst.op)) != 0 || IsSubgroupOperation(inst.op) ||
         IsOneOf(inst.op, OpPhi, OpUndef);
}

// By id.
std::vector<bool> FindLive(const Module& module, Sweep sweep) {
  std::vector<bool> live(module.bound());
  std::vector<const Instruction*> work;
  const auto mark = [&](Id id) {
    if (id >= live.size() || live[id]) return;
    live[id] = true;
    work.push_back(&module[id]);
  };
  const auto keep = [&](const Instruction& inst) {
    if (inst.id != 0) return mark(inst.id);
    work.push_back(&inst);
  };

  for (const EntryPoint& entry : module.entry_points()) keep(*entry.definition);
  for (const Instruction& mode : module.execution_modes()) keep(mode);
  for (const Instruction& inst : module.section(Section::kDecorations)) {
    if (inst.op == OpDecorateId) keep(inst);
  }
  for (const Instruction& global : module.globals()) {
    // A constant that is a built-in sets the workgroup's size.
    const bool stays = global.op == OpVariable
                           ? sweep == Sweep::kDeclarations
                           : global.id == 0 || module.Has(global.id, spv::Decoration::BuiltIn);
    if (stays) keep(global);
  }
  while (!work.empty()) {
    const Instruction& inst = *work.back();
    work.pop_back();
    mark(inst.type);
    ForEachId(module, inst, mark);
    if (inst.op != OpFunction) continue;
    for (const Instruction& inside : module.functions()[module.IndexOf(inst.id)].instructions) {
      if (sweep == Sweep::kDeclarations || !IsPure(module, inside)) keep(inside);
    }
  }
  return live;
}

}  // namespace

std::unique_ptr<Module> RemoveDeadCode(const Module& module, Sweep sweep) {
  const std::vector<bool> live = FindLive(module, sweep);
  Rewriter out(module);
  const auto sweep_one = [&](Node& inst) {
    if (inst.id != 0 && !live[inst.id]) inst.Remove();
  };
  for (Node& global : out.section(Section::kGlobals)) sweep_one(global);
  for (Rewriter::Function& function : out.functions()) function.removed = !live[function.id()];
  out.ForEachInFunctions(sweep_one);
  return out.Finish();
}

}  // namespace spv2wgsl::spirv
