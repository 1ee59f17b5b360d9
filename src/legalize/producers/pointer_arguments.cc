#include "legalize/producers/pointer_arguments.h"

#include <cstdint>
#include <vector>

#include "spirv/rewriter.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize {
namespace {

using spirv::As;
using spirv::Node;
using spirv::Rewriter;
using enum spv::Op;

// The instructions that may be copied, for each result in the module's functions.
constexpr int64_t kMaxGrowth = 16;

class Specializer {
 public:
  explicit Specializer(const spirv::Module& module) : out_(module) {
    int64_t results = 0;
    for (Rewriter::Function& function : out_.functions()) results += Register(function);
    budget_ = results * kMaxGrowth;
  }

  std::unique_ptr<spirv::Module> Run(Diagnostics& diagnostics) {
    while (!calls_.empty()) {
      Node& call = *calls_.back();
      calls_.pop_back();
      for (uint32_t i = 0; i + 1 < call.size; ++i) {
        while (budget_ >= 0 && PassBase(call, i)) --budget_;
      }
      if (budget_ < 0) {
        diagnostics.Unsupported(call.origin, "passing so many different pointers into variables",
                                "pass values, or whole variables");
        return nullptr;
      }
    }
    return out_.Finish();
  }

 private:
  // Returns the number of its results.
  int64_t Register(Rewriter::Function& function) {
    functions_[function.id()] = &function;
    int64_t results = 0;
    Rewriter::ForEachIn(function, [&](Node& inst) {
      --budget_;
      if (inst.id != 0) ++results;
      if (inst.op == OpFunctionCall) calls_.push_back(&inst);
    });
    return results;
  }

  bool IsConstant(Id value) const { return out_[value].op == OpConstant; }

  // If the argument is an access chain, passes its base instead.
  bool PassBase(Node& inst, uint32_t argument) {
    const auto call = As<spirv::FunctionCall>(inst);
    const auto chain = As<spirv::AccessChain>(out_[call.arguments[argument]]);
    const auto callee = functions_.find(call.function);
    if (!spirv::IsAccessChain(chain.inst.op) || out_[chain.base].type == 0 ||
        callee == functions_.end() || callee->second->blocks.empty()) {
      return false;
    }

    std::vector<Id> key = {call.function, argument, out_[chain.base].type};
    for (const Id index : chain.indices) {
      key.push_back(IsConstant(index) ? index : out_[index].type);
      if (key.back() == 0) return false;
    }
    Id& copy = copies_[key];
    if (copy == 0) copy = Specialize(*callee->second, argument, chain);

    std::vector<Id> operands = {copy};
    operands.insert(operands.end(), call.arguments.begin(), call.arguments.end());
    operands[1 + argument] = chain.base;
    for (const Id index : chain.indices) {
      if (!IsConstant(index)) operands.push_back(index);
    }
    // An edit costs as much as the call is long.
    budget_ -= static_cast<int64_t>(operands.size() / kMaxGrowth);
    out_.SetOperands(inst, operands);
    return true;
  }

  Id Specialize(Rewriter::Function& callee, uint32_t argument, const spirv::AccessChain& chain) {
    Rewriter::Function& copy = out_.CopyFunction(callee);
    out_.cursor.origin = chain.inst.origin;
    for (Node& parameter : copy.parameters) {
      if (argument-- != 0) continue;
      Node& base = out_.Make(OpFunctionParameter, out_[chain.base].type, out_.NewId(), {});
      base.MoveBefore(parameter);
      parameter.Remove();
      std::vector<Id> operands = {base.id};
      for (const Id index : chain.indices) {
        operands.push_back(IsConstant(index) ? index : out_.AddParameter(copy, out_[index].type));
      }
      out_.Make(OpAccessChain, chain.inst.type, parameter.id, operands)
          .MoveBefore(copy.blocks[0]->AfterPhis());
      break;
    }
    out_.UpdateSignature(copy);
    Register(copy);
    return copy.id();
  }

  Rewriter out_;
  absl::flat_hash_map<Id, Rewriter::Function*> functions_;
  // By callee, argument, the base's type, and each index or its type.
  absl::flat_hash_map<std::vector<Id>, Id> copies_;
  std::vector<Node*> calls_;
  int64_t budget_ = 0;
};

}  // namespace

std::unique_ptr<spirv::Module> PassWholeVariables(const spirv::Module& module,
                                                  Diagnostics& diagnostics) {
  return Specializer(module).Run(diagnostics);
}

}  // namespace spv2wgsl::legalize
