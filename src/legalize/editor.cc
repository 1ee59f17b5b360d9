#include "legalize/editor.h"

#include <string>
#include <utility>

#include "source/util/string_utils.h"

namespace spv2wgsl::legalize {

using spv::Op;

Editor::Editor(const load::Module& module) : module_(module) {
  for (const load::Instruction& in : module.globals()) {
    if (in.size <= 2) globals_.try_emplace({in.op, in.type, in[0], in[1]}, in.id);
  }
}

Id Editor::NewId() {
  const Id id = context()->module()->id_bound();
  context()->module()->SetIdBound(id + 1);
  return id;
}

void Editor::SetName(Id id, std::string_view name) {
  constexpr size_t kMaxNameBytes = 1024;
  if (name.empty()) return;
  auto naming = Make(Op::OpName, 0, 0, {id});
  naming->AddOperand({SPV_OPERAND_TYPE_LITERAL_STRING,
                      spvtools::utils::MakeVector(std::string(name.substr(0, kMaxNameBytes)))});
  context()->module()->AddDebug2Inst(std::move(naming));
}

std::unique_ptr<opt::Instruction> Editor::Make(Op op, Id type, Id id,
                                               std::initializer_list<Id> operands) const {
  opt::Instruction::OperandList list;
  for (const Id operand : operands) list.push_back({SPV_OPERAND_TYPE_ID, {operand}});
  return std::make_unique<opt::Instruction>(context(), op, type, id, list);
}

Id Editor::Bool(bool value) {
  return Global(value ? Op::OpConstantTrue : Op::OpConstantFalse, BoolType(), {});
}

Id Editor::Global(Op op, Id type, std::initializer_list<uint32_t> operands) {
  const auto word = [&](size_t i) { return i < operands.size() ? operands.begin()[i] : 0; };
  Id& id = globals_[{op, type, word(0), word(1)}];
  if (id != 0) return id;
  id = NewId();
  auto instruction = Make(op, type, id, operands);
  const uint32_t literals = op == Op::OpTypePointer ? 1 : instruction->NumInOperands();
  for (uint32_t i = 0; i < literals; ++i) {
    instruction->GetInOperand(i).type =
        op == Op::OpTypePointer ? SPV_OPERAND_TYPE_STORAGE_CLASS : SPV_OPERAND_TYPE_LITERAL_INTEGER;
  }
  context()->module()->AddGlobalValue(std::move(instruction));
  return id;
}

bool Editor::IsStorable(Id type) const {
  // A valid element type is declared before its array, so this ends.
  while (module_[type].op == Op::OpTypeArray && &module_[module_[type][0]] < &module_[type]) {
    type = module_[type][0];
  }
  const Op op = module_[type].op;
  return (op >= Op::OpTypeBool && op <= Op::OpTypeMatrix) || op == Op::OpTypeStruct;
}

Id Editor::NewVariable(Id type, std::string_view name) {
  constexpr auto kFunction = static_cast<uint32_t>(spv::StorageClass::Function);
  const Id pointer = Global(Op::OpTypePointer, 0, {kFunction, type});
  const Id id = NewId();
  variables_.push_back(Make(Op::OpVariable, pointer, id, {}));
  variables_.back()->AddOperand({SPV_OPERAND_TYPE_STORAGE_CLASS, {kFunction}});
  SetName(id, name);
  return id;
}

void Editor::DeclareVariables(opt::BasicBlock& entry) {
  if (!variables_.empty()) (*entry.begin()).InsertBefore(std::exchange(variables_, {}));
}

void Editor::Remove(const opt::Instruction& instruction) {
  // The list owns its instructions, and `load::Module` only offers them as constants.
  const std::unique_ptr<opt::Instruction> owned(const_cast<opt::Instruction*>(&instruction));
  owned->RemoveFromList();
}

void Editor::Finish() {
  std::vector<const opt::Instruction*> stale;
  for (auto range : {context()->module()->debugs2(), context()->module()->annotations()}) {
    for (opt::Instruction& in : range) {
      if (in.opcode() == Op::OpGroupDecorate) {
        for (uint32_t i = in.NumInOperands(); i-- > 1;) {
          if (forgotten_.contains(in.GetSingleWordInOperand(i))) in.RemoveInOperand(i);
        }
      } else if (in.NumInOperands() != 0 && forgotten_.contains(in.GetSingleWordInOperand(0))) {
        stale.push_back(&in);
      }
    }
  }
  for (const opt::Instruction* instruction : stale) Remove(*instruction);
  context()->InvalidateAnalysesExceptFor(opt::IRContext::kAnalysisNone);
}

}  // namespace spv2wgsl::legalize
