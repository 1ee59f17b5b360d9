// See passes.h.
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/kernel/passes.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using spvtools::opt::Instruction;
using enum spv::Op;
using Expressions = absl::flat_hash_map<Id, const Instruction*>;

constexpr size_t kCopiesPerId = 8;

// The operations, and the composites that hold one or hold an address.
Expressions FindExpressions(spvtools::opt::IRContext& context) {
  Expressions expressions;
  std::vector<bool> is_variable(context.module()->IdBound());
  for (const Instruction& global : context.types_values()) {
    if (global.opcode() == OpVariable) is_variable[global.result_id()] = true;
    const bool holds_one =
        (global.opcode() == OpConstantComposite || global.opcode() == OpSpecConstantComposite) &&
        !global.WhileEachInId([&](const uint32_t* id) {
          return !expressions.contains(*id) && !(*id < is_variable.size() && is_variable[*id]);
        });
    if (holds_one || global.opcode() == OpSpecConstantOp) expressions[global.result_id()] = &global;
  }
  return expressions;
}

class Expander {
 public:
  explicit Expander(spvtools::opt::IRContext& context)
      : context_(context),
        expressions_(FindExpressions(context)),
        budget_(size_t{context.module()->IdBound()} * kCopiesPerId) {}

  bool Run() {
    if (expressions_.empty()) return true;
    for (spvtools::opt::Function& function : *context_.module()) {
      if (function.IsDeclaration()) continue;
      copies_.clear();
      start_ = &*function.begin()->begin();
      while (start_->opcode() == OpVariable) start_ = start_->NextNode();
      bool fits = true;
      function.ForEachInst([&](Instruction* user) {
        if (user->opcode() == OpVariable) return;
        user->ForEachInId([&](uint32_t* id) {
          if (!expressions_.contains(*id)) return;
          fits = fits && Copy(*id);
          if (fits) *id = copies_[*id];
        });
      });
      if (!fits) return false;
    }
    context_.InvalidateAnalysesExceptFor(spvtools::opt::IRContext::kAnalysisNone);
    return true;
  }

 private:
  // Copies `wanted` after its operands.
  bool Copy(Id wanted) {
    std::vector<Id> stack = {wanted};
    while (!stack.empty()) {
      const Id id = stack.back();
      const Instruction& expression = *expressions_[id];
      if (copies_.try_emplace(id, 0).second) {
        if (budget_ < expression.NumOperands()) return false;
        budget_ -= expression.NumOperands();
        expression.ForEachInId([&](const uint32_t* operand) {
          if (expressions_.contains(*operand) && !copies_.contains(*operand)) {
            stack.push_back(*operand);
          }
        });
        continue;
      }
      stack.pop_back();
      if (copies_[id] != 0) continue;
      std::unique_ptr<Instruction> copy(expression.Clone(&context_));
      if (expression.opcode() == OpSpecConstantOp) {
        copy->SetOpcode(static_cast<spv::Op>(expression.GetSingleWordInOperand(0)));
        copy->RemoveInOperand(0);
      } else {
        copy->SetOpcode(OpCompositeConstruct);
      }
      copy->ForEachInId([&](uint32_t* operand) {
        if (expressions_.contains(*operand)) *operand = copies_[*operand];
      });
      const Id fresh = context_.module()->TakeNextIdBound();
      if (fresh == 0) return false;
      copy->SetResultId(copies_[id] = fresh);
      start_->InsertBefore(std::move(copy));
    }
    return true;
  }

  spvtools::opt::IRContext& context_;
  Expressions expressions_;
  size_t budget_;
  absl::flat_hash_map<Id, Id> copies_;
  Instruction* start_ = nullptr;
};

}  // namespace

bool ExpandConstantExpressions(spvtools::opt::IRContext& context) {
  return Expander(context).Run();
}

}  // namespace spv2wgsl::legalize::kernel
