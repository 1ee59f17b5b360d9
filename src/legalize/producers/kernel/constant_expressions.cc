// See kernel.h.
//
//   %p = OpSpecConstantOp %ptr PtrAccessChain %table %1     %entry = OpLabel
//   %entry = OpLabel                                        %q = OpPtrAccessChain %ptr %table %1
//   %x = OpLoad %int %p                                     %x = OpLoad %int %q
#include <algorithm>
#include <vector>

#include "legalize/producers/kernel/kernel.h"
#include "spirv/rewriter.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize {
namespace {

using spirv::Node;
using spirv::Rewriter;
using enum spv::Op;

constexpr size_t kCopiesPerId = 8;

// The operations, and the composites that hold one or hold an address.
absl::flat_hash_set<Id> FindExpressions(const spirv::Module& module) {
  absl::flat_hash_set<Id> expressions;
  const auto is_computed = [&](Id id) {
    return expressions.contains(id) || module[id].op == OpVariable;
  };
  for (const spirv::Instruction& global : module.globals()) {
    const bool holds_one =
        spirv::IsCompositeConstant(global.op) && std::ranges::any_of(global.From(0), is_computed);
    if (holds_one || global.op == OpSpecConstantOp) expressions.insert(global.id);
  }
  return expressions;
}

class Expander {
 public:
  explicit Expander(const spirv::Module& module)
      : out_(module),
        expressions_(FindExpressions(module)),
        budget_(size_t{module.bound()} * kCopiesPerId) {}

  // Null if the copies would be out of proportion to the module.
  std::unique_ptr<spirv::Module> Run() {
    for (Rewriter::Function& function : out_.functions()) {
      if (function.blocks.empty()) continue;
      copies_.clear();
      Node& start = function.blocks[0]->AfterPhis();
      bool fits = true;
      Rewriter::ForEachIn(function, [&](Node& user) {
        if (user.op == OpVariable) return;
        // A diagnostic is of more use at the first use, which may have a line.
        out_.cursor = {&start, &function, user.origin};
        out_.MapIds(user, [&](Id id) {
          if (!expressions_.contains(id)) return id;
          fits = fits && Copy(id);
          return fits ? copies_[id] : id;
        });
      });
      if (!fits) return nullptr;
    }
    return out_.Finish();
  }

 private:
  // Copies `wanted` after its operands.
  bool Copy(Id wanted) {
    std::vector<Id> stack = {wanted};
    while (!stack.empty()) {
      const Id id = stack.back();
      const spirv::Instruction& expression = out_[id];
      if (copies_.try_emplace(id, 0).second) {
        const size_t cost = expression.size + size_t{2};
        if (budget_ < cost) return false;
        budget_ -= cost;
        spirv::ForEachId(out_, expression, [&](Id operand) {
          if (expressions_.contains(operand) && !copies_.contains(operand))
            stack.push_back(operand);
        });
        continue;
      }
      stack.pop_back();
      if (copies_[id] != 0) continue;
      spirv::Instruction operation = expression;
      operation.op = OpCompositeConstruct;
      if (expression.op == OpSpecConstantOp) {
        operation = spirv::As<spirv::SpecConstantOp>(expression).operation;
      }
      Node& copy = out_.Make(operation.op, operation.type, out_.NewId(), operation.From(0));
      out_.MapIds(copy, [&](Id operand) {
        return expressions_.contains(operand) ? copies_[operand] : operand;
      });
      copy.MoveBefore(*out_.cursor.before);
      copies_[id] = copy.id;
    }
    return true;
  }

  Rewriter out_;
  const absl::flat_hash_set<Id> expressions_;
  size_t budget_;
  absl::flat_hash_map<Id, Id> copies_;  // In the function at hand.
};

bool Needed(const spirv::Module& module, const Context&) {
  return IsKernel(module) && !FindExpressions(module).empty();
}

std::unique_ptr<spirv::Module> Run(const spirv::Module& module, Context& context) {
  auto expanded = Expander(module).Run();
  if (expanded == nullptr) {
    context.diagnostics.Error("limit", nullptr,
                              "too many functions use too long a constant expression",
                              "compute the value in the kernel");
  }
  return expanded;
}

}  // namespace

constexpr Pass kExpandConstantExpressions = {"kernel-constants", Needed, Run};

}  // namespace spv2wgsl::legalize
