#include "validate/checks.h"

#include <algorithm>
#include <string>

#include "validate/declarations.h"
#include "validate/signatures.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;

// The validator checks the types of these in part, or not at all.
bool IsOverlooked(const Module& module, const Instruction& inst) {
  const spv::Op op = inst.op;
  // It passes over an array whose length is a specialization constant.
  if (op == OpCompositeConstruct) return module[inst.type].op == OpTypeArray;
  // It takes any value as the element to advance by.
  if (spirv::IsPtrAccessChain(op)) return true;
  return spirv::IsOneOf(op, OpUndef, OpSpecConstantOp, OpCopyLogical, OpPtrEqual, OpPtrNotEqual,
                        OpPtrDiff) ||
         spirv::IsSubgroupOperation(op) || spirv::IsIntegerDot(op);
}

bool FitsItsType(const Module& module, const Function& function) {
  const Instruction& type = module[As<spirv::FunctionDefinition>(*function.definition).signature];
  if (type.op != OpTypeFunction || !IsType(module, type.id) ||
      type.size != function.parameters.size() + 1 ||
      function.definition->type != As<spirv::TypeFunction>(type).result) {
    return false;
  }
  return std::ranges::equal(function.parameters, As<spirv::TypeFunction>(type).parameters, {},
                            &Instruction::type);
}

bool IsEntryPoint(const Module& module, const EntryPoint& entry) {
  const Instruction& function = module[entry.function];
  const auto is_variable = [&](Id id) {
    return module[id].op == OpVariable && IsGlobal(module, id);
  };
  return function.op == OpFunction && module[function.type].op == OpTypeVoid &&
         (entry.model == spv::ExecutionModel::Kernel || module[function[1]].size == 1) &&
         std::ranges::all_of(entry.interface, is_variable);
}

const Instruction* FindMisfit(const Module& module, bool is_validated) {
  const auto is_due = [&](const Instruction& inst) {
    return !is_validated || IsOverlooked(module, inst);
  };
  for (const Instruction& inst : module.globals()) {
    if (is_due(inst) && !IsSoundDeclaration(module, inst)) return &inst;
  }
  for (const Function& function : module.functions()) {
    if (!FitsItsType(module, function)) return function.definition;
    for (const Block& block : function.blocks) {
      for (const Instruction& inst : block.body) {
        if (is_due(inst) && !FitsSignature(module, &function, inst)) return &inst;
      }
      if (!is_validated && !FitsSignature(module, &function, *block.terminator))
        return block.terminator;
    }
  }
  for (const EntryPoint& entry : module.entry_points()) {
    if (!is_validated && !IsEntryPoint(module, entry)) return entry.definition;
  }
  return nullptr;
}

}  // namespace

bool Check(const Module& module, bool is_validated, Diagnostics& diagnostics) {
  const Instruction* misfit = FindMisfit(module, is_validated);
  if (misfit == nullptr) return true;
  // Extensions let ordinary instructions work on types that the signatures do not know.
  for (const Id type : {misfit->type, module[(*misfit)[0]].type}) {
    const Id value = Pointee(module, type) != 0 ? Pointee(module, type) : type;
    if (!IsType(module, value) || spirv::IsOrdinaryType(module[value].op)) continue;
    diagnostics.Unsupported(misfit->origin, "the type " + std::string(NameOf(module[value].op)),
                            "compile the shader without it");
    return false;
  }
  diagnostics.Error("invalid", misfit->origin,
                    "invalid SPIR-V: the operands or the type of " +
                        std::string(NameOf(misfit->op)) + " do not fit it",
                    is_validated ? "" : "turn validation on to learn more");
  return false;
}

}  // namespace spv2wgsl::validate
