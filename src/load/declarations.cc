#include "load/declarations.h"

#include <algorithm>
#include <functional>

namespace spv2wgsl::load {
namespace {

using spv::Op;

bool IsScalar(Op op) { return op >= Op::OpTypeBool && op <= Op::OpTypeFloat; }

bool IsFounded(const Module& module, const Instruction& inst) {
  // Only a pointer type may be named early, and no walk goes through one.
  const auto precedes = [&](Id id) {
    return module[id].op == Op::OpTypePointer ||
           (module[id].id != 0 && std::less()(&module[id], &inst));
  };
  if (inst.id != 0 && &module[inst.id] != &inst) return false;
  if (inst.type != 0 && !precedes(inst.type)) return false;
  switch (inst.op) {
    case Op::OpTypeVector:
      return IsScalar(module[inst[0]].op) && inst[1] >= 2;
    case Op::OpTypeMatrix:
      return module[inst[0]].op == Op::OpTypeVector &&
             module[module[inst[0]][0]].op == Op::OpTypeFloat && inst[1] >= 2 && inst[1] <= 4;
    case Op::OpTypeArray:
    case Op::OpTypeRuntimeArray:
    case Op::OpTypeStruct:
      return std::ranges::all_of(inst.From(0), precedes);
    case Op::OpConstantComposite:
    case Op::OpSpecConstantComposite: {
      const Instruction& type = module[inst.type];
      for (uint32_t i = 0; i < inst.size; ++i) {
        const Id part = type[type.op == Op::OpTypeStruct ? i : 0];
        if (!precedes(inst[i]) || module[inst[i]].type != part) return false;
      }
      return type.op >= Op::OpTypeVector;
    }
    default:
      return true;
  }
}

}  // namespace

bool CheckDeclarationsAreFounded(const Module& module, Diagnostics& diagnostics) {
  for (const Instruction& inst : module.globals()) {
    if (IsFounded(module, inst)) continue;
    diagnostics.Error("invalid", inst.source,
                      "invalid SPIR-V: a declaration is repeated, or its parts do not fit it",
                      "run spirv-val on it");
    return false;
  }
  return true;
}

}  // namespace spv2wgsl::load
