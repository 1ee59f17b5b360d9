#include "legalize/structurize/repair.h"

#include <algorithm>
#include <utility>

#include "cfg/dominators.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize::structurize {
namespace {

using spirv::Node;
using spirv::Rewriter;
using enum spv::Op;

// The instructions in one pointer or handle that is computed again.
constexpr int kMaxRebuilt = 64;

constexpr spv::Op kRebuildable[] = {
    OpAccessChain, OpInBoundsAccessChain, OpPtrAccessChain, OpCopyObject,
    OpLoad,        OpSampledImage,        OpImage,          OpImageTexelPointer,
    OpSelect,      OpCompositeExtract,
};

// An operand that its definition does not dominate. That of a phi is used where its edge starts.
struct Use {
  Id id() const { return (*user)[position]; }

  Node* user;
  uint32_t position;
  uint32_t block;
};

class Definitions {
 public:
  Definitions(const Rewriter::Function& function, const Rewriter& out)
      : blocks_(function.blocks), out_(out), dominators_(Index()) {}

  Rewriter::Block& block(uint32_t index) const { return *blocks_[index]; }
  uint32_t BlockOf(Id id) const { return homes_.find(id)->second; }

  bool IsAvailable(Id id, uint32_t block) const {
    const auto found = homes_.find(id);
    return found == homes_.end() || dominators_.Dominates(found->second, block);
  }

  std::vector<Use> UndominatedUses() const {
    std::vector<Use> uses;
    for (uint32_t index = 0; index < blocks_.size(); ++index) {
      for (Node& user : blocks_[index]->code) {
        for (const uint32_t position : spirv::IdPositions(out_, user)) {
          uint32_t block = index;
          if (user.op == OpPhi && position % 2 == 0) {
            const auto from = indices_.find(spirv::As<spirv::Phi>(user).parent(position / 2));
            if (from != indices_.end()) block = from->second;
          }
          if (dominators_.IsReachable(block) && !IsAvailable(user[position], block)) {
            uses.push_back({&user, position, block});
          }
        }
      }
    }
    return uses;
  }

 private:
  cfg::Adjacency Index() {
    for (uint32_t index = 0; index < blocks_.size(); ++index) {
      indices_[blocks_[index]->id()] = index;
      for (const Node& inst : blocks_[index]->code) {
        if (inst.id != 0) homes_[inst.id] = index;
      }
    }
    cfg::Adjacency successors(blocks_.size());
    for (size_t i = 0; i < blocks_.size(); ++i) {
      spirv::ForEachId(out_, blocks_[i]->terminator(), [&](Id id) {
        if (const auto target = indices_.find(id); target != indices_.end()) {
          successors[i].push_back(target->second);
        }
      });
    }
    return successors;
  }

  const std::vector<Rewriter::Block*>& blocks_;
  const Rewriter& out_;
  absl::flat_hash_map<Id, uint32_t> indices_;  // By label.
  absl::flat_hash_map<Id, uint32_t> homes_;    // The block that defines each value.
  cfg::Dominators dominators_;
};

class Repairer {
 public:
  Repairer(Rewriter::Function& function, Rewriter& out) : definitions_(function, out), out_(out) {}

  bool Run(Diagnostics& diagnostics) {
    std::vector<Use> uses = definitions_.UndominatedUses();
    // Those at the ends of blocks come last, so that a block's first copy serves all its uses.
    std::ranges::stable_partition(uses, [](const Use& use) { return use.user->op != OpPhi; });
    for (const Use& use : uses) {
      const Rewriter::Block& block = definitions_.block(use.block);
      const bool at_end = use.user->op == OpPhi || use.user == &block.terminator();
      budget_ = kMaxRebuilt;
      const Id copy = CopyAt(use.id(), use.block, at_end ? block.AfterBody() : *use.user);
      if (copy == 0) {
        diagnostics.Unsupported(use.user->origin, "carrying this pointer or resource across a jump",
                                "compute it again after the jump");
        return false;
      }
      Rewriter::SetOperand(*use.user, use.position, copy);
    }
    return true;
  }

 private:
  // An id that has the value of `id` just before `before`, or 0.
  Id CopyAt(Id id, uint32_t block, Node& before) {
    if (definitions_.IsAvailable(id, block)) return id;
    if (const auto found = copies_.find({id, block}); found != copies_.end()) return found->second;
    const spirv::Instruction& definition = out_[id];
    spv::Op op = OpLoad;
    std::vector<uint32_t> operands;
    if (IsStorable(out_.original(), definition.type)) {
      operands = {VariableFor(id)};
    } else {
      if (--budget_ < 0 || std::ranges::count(kRebuildable, definition.op) == 0) return 0;
      op = definition.op;
      operands.assign(definition.words, definition.words + definition.size);
      for (const uint32_t position : spirv::IdPositions(out_, definition)) {
        operands[position] = CopyAt(operands[position], block, before);
        if (operands[position] == 0) return 0;
      }
    }
    out_.Before(before);
    out_.cursor.origin = definition.origin;
    return copies_[{id, block}] = out_.Emit(op, definition.type, operands);
  }

  Id VariableFor(Id id) {
    Id& variable = variables_[id];
    if (variable != 0) return variable;
    Node& definition = *out_.Find(id);
    out_.After(definition);
    variable = out_.LocalVariable(definition.type, out_.original().Name(id));
    if (definition.next().op == OpPhi) {
      Node*& last_phi = last_phis_[definitions_.BlockOf(id)];
      if (last_phi == nullptr) last_phi = &definition;
      while (last_phi->next().op == OpPhi) last_phi = &last_phi->next();
      out_.cursor.before = &last_phi->next();
    }
    out_.Emit(OpStore, 0, {variable, id});
    return variable;
  }

  const Definitions definitions_;
  Rewriter& out_;
  absl::flat_hash_map<Id, Id> variables_;
  absl::flat_hash_map<std::pair<Id, uint32_t>, Id> copies_;  // By id and block.
  absl::flat_hash_map<uint32_t, Node*> last_phis_;
  int budget_ = 0;
};

}  // namespace

bool IsStorable(const spirv::Module& module, Id type) {
  // A valid element type is declared before its array, so this ends.
  for (const spirv::Instruction* at = &module[type];;) {
    const spirv::Instruction* element = &module[spirv::As<spirv::TypeArray>(*at).element];
    if (at->op != OpTypeArray || element >= at) {
      return spirv::IsScalarOrVectorType(at->op) || at->op == OpTypeMatrix ||
             at->op == OpTypeStruct;
    }
    at = element;
  }
}

bool CheckDominance(const Rewriter::Function& function, const Rewriter& out,
                    Diagnostics& diagnostics) {
  const std::vector<Use> uses = Definitions(function, out).UndominatedUses();
  if (uses.empty()) return true;
  diagnostics.Error("invalid", uses[0].user->origin,
                    "invalid SPIR-V: the definition of " + Describe(out.original(), uses[0].id()) +
                        " does not dominate its use");
  return false;
}

bool RepairDominance(Rewriter::Function& function, Rewriter& out, Diagnostics& diagnostics) {
  return Repairer(function, out).Run(diagnostics);
}

}  // namespace spv2wgsl::legalize::structurize
