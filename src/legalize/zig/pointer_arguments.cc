#include "legalize/zig/pointer_arguments.h"

#include <cstdint>
#include <utility>
#include <vector>

namespace spv2wgsl::legalize {
namespace {

using spv::Op;

// The instructions that may be copied, for each one of the module.
constexpr int64_t kMaxGrowth = 16;

class Specializer {
 public:
  explicit Specializer(Editor& editor) : editor_(editor), module_(*editor.context()->module()) {
    for (const load::Instruction& type : editor.original().globals()) {
      if (type.op == Op::OpTypeFunction)
        signatures_[{type.words, type.words + type.size}] = type.id;
    }
    for (opt::Function& function : module_) Register(function);
    budget_ = static_cast<int64_t>(locals_.size()) * kMaxGrowth;
  }

  bool Run(load::Diagnostics& diagnostics) {
    while (!calls_.empty()) {
      opt::Instruction& call = *calls_.back();
      calls_.pop_back();
      for (uint32_t i = 1; i < call.NumInOperands(); ++i) {
        while (budget_ >= 0 && PassBase(call, i)) --budget_;
      }
      if (budget_ < 0) {
        diagnostics.Unsupported(&call, "passing so many different pointers into variables",
                                "pass values, or whole variables");
        return false;
      }
    }
    return true;
  }

 private:
  void Register(opt::Function& function) {
    functions_[function.result_id()] = &function;
    function.ForEachInst([&](opt::Instruction* in) {
      --budget_;
      if (in->HasResultId()) locals_[in->result_id()] = in;
      if (in->opcode() == Op::OpFunctionCall) calls_.push_back(in);
    });
  }

  Id TypeOf(Id value) const {
    const auto local = locals_.find(value);
    return local != locals_.end() ? local->second->type_id() : editor_.original()[value].type;
  }

  bool IsConstant(Id value) const { return editor_.original()[value].op == Op::OpConstant; }

  // If the argument is an access chain, passes its base instead.
  bool PassBase(opt::Instruction& call, uint32_t operand) {
    const auto argument = locals_.find(call.GetSingleWordInOperand(operand));
    const auto callee = functions_.find(call.GetSingleWordInOperand(0));
    if (argument == locals_.end() || callee == functions_.end() ||
        callee->second->begin() == callee->second->end()) {
      return false;
    }
    const opt::Instruction& chain = *argument->second;
    if (chain.opcode() != Op::OpAccessChain && chain.opcode() != Op::OpInBoundsAccessChain)
      return false;
    const Id base = chain.GetSingleWordInOperand(0);
    if (TypeOf(base) == 0) return false;

    std::vector<Id> key = {callee->first, operand, TypeOf(base)};
    for (uint32_t i = 1; i < chain.NumInOperands(); ++i) {
      const Id index = chain.GetSingleWordInOperand(i);
      key.push_back(IsConstant(index) ? index : TypeOf(index));
      if (key.back() == 0) return false;
    }
    Id& copy = copies_[key];
    if (copy == 0) copy = Specialize(*callee->second, operand - 1, chain);
    call.SetInOperand(0, {copy});
    call.SetInOperand(operand, {base});
    for (uint32_t i = 1; i < chain.NumInOperands(); ++i) {
      if (!IsConstant(chain.GetSingleWordInOperand(i))) call.AddOperand(chain.GetInOperand(i));
    }
    return true;
  }

  std::unique_ptr<opt::Function> CopyWithNewIds(const opt::Function& function) {
    std::unique_ptr<opt::Function> copy(function.Clone(editor_.context()));
    absl::flat_hash_map<Id, Id> ids;
    copy->ForEachInst([&](opt::Instruction* in) {
      if (!in->HasResultId()) return;
      const Id id = ids[in->result_id()] = editor_.NewId();
      const Id origin = origins_.try_emplace(in->result_id(), in->result_id()).first->second;
      origins_[id] = origin;
      editor_.SetName(id, editor_.original().Name(origin));
      in->SetResultId(id);
    });
    copy->ForEachInst([&](opt::Instruction* in) {
      in->ForEachInId([&](Id* id) {
        if (const auto found = ids.find(*id); found != ids.end()) *id = found->second;
      });
    });
    return copy;
  }

  Id Specialize(const opt::Function& callee, uint32_t position, const opt::Instruction& chain) {
    std::unique_ptr<opt::Function> copy = CopyWithNewIds(callee);
    opt::Instruction* parameter = nullptr;
    copy->ForEachParam([&](opt::Instruction* in) {
      if (position-- == 0) parameter = in;
    });
    if (parameter != nullptr) {
      const Id base = editor_.NewId();
      auto rebuilt =
          editor_.Make(Op::OpAccessChain, chain.type_id(), parameter->result_id(), {base});
      parameter->SetResultId(base);
      parameter->SetResultType(TypeOf(chain.GetSingleWordInOperand(0)));
      for (uint32_t i = 1; i < chain.NumInOperands(); ++i) {
        Id index = chain.GetSingleWordInOperand(i);
        if (!IsConstant(index)) {
          const Id type = TypeOf(std::exchange(index, editor_.NewId()));
          copy->AddParameter(editor_.Make(Op::OpFunctionParameter, type, index, {}));
        }
        rebuilt->AddOperand({SPV_OPERAND_TYPE_ID, {index}});
      }
      auto first = copy->begin()->begin();
      while (first->opcode() == Op::OpVariable) ++first;
      (*first).InsertBefore(std::move(rebuilt));
    }
    copy->DefInst().SetInOperand(1, {SignatureOf(*copy)});
    Register(*copy);
    const Id id = copy->result_id();
    module_.AddFunction(std::move(copy));
    return id;
  }

  Id SignatureOf(const opt::Function& function) {
    std::vector<Id> types = {function.type_id()};
    function.ForEachParam([&](const opt::Instruction* in) { types.push_back(in->type_id()); });
    Id& id = signatures_[types];
    if (id != 0) return id;
    id = editor_.NewId();
    auto signature = editor_.Make(Op::OpTypeFunction, 0, id, {});
    for (const Id type : types) signature->AddOperand({SPV_OPERAND_TYPE_ID, {type}});
    module_.AddType(std::move(signature));
    return id;
  }

  Editor& editor_;
  opt::Module& module_;
  absl::flat_hash_map<Id, const opt::Function*> functions_;
  absl::flat_hash_map<Id, const opt::Instruction*> locals_;
  absl::flat_hash_map<Id, Id> origins_;
  absl::flat_hash_map<std::vector<Id>, Id> signatures_;
  absl::flat_hash_map<std::vector<Id>, Id> copies_;
  std::vector<opt::Instruction*> calls_;
  int64_t budget_ = 0;
};

}  // namespace

bool PassWholeVariables(Editor& editor, load::Diagnostics& diagnostics) {
  return Specializer(editor).Run(diagnostics);
}

}  // namespace spv2wgsl::legalize
