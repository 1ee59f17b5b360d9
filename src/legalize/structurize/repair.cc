#include "legalize/structurize/repair.h"

#include <algorithm>
#include <utility>

#include "cfg/dominators.h"

namespace spv2wgsl::legalize::structurize {
namespace {

using spv::Op;

// The instructions in one pointer or handle that is computed again.
constexpr int kMaxRebuilt = 64;

constexpr Op kRebuildable[] = {
    Op::OpAccessChain, Op::OpInBoundsAccessChain, Op::OpPtrAccessChain, Op::OpCopyObject,
    Op::OpLoad,        Op::OpSampledImage,        Op::OpImage,          Op::OpImageTexelPointer,
    Op::OpSelect,      Op::OpCompositeExtract,
};

// An operand that its definition does not dominate. That of a phi is used where its edge starts.
struct Use {
  opt::Instruction* user;
  uint32_t operand;
  uint32_t block;
};

class Definitions {
 public:
  struct Definition {
    opt::Instruction* instruction;
    uint32_t block;
  };

  explicit Definitions(opt::Function& function) : dominators_(Index(function)) {}

  opt::BasicBlock& block(uint32_t index) const { return *blocks_[index]; }
  const Definition& Of(Id id) const { return definitions_.find(id)->second; }

  bool IsAvailable(Id id, uint32_t block) const {
    const auto found = definitions_.find(id);
    return found == definitions_.end() || dominators_.Dominates(found->second.block, block);
  }

  std::vector<Use> UndominatedUses() const {
    std::vector<Use> uses;
    for (uint32_t index = 0; index < blocks_.size(); ++index) {
      for (opt::Instruction& user : *blocks_[index]) {
        for (uint32_t i = 0; i < user.NumInOperands(); ++i) {
          if (!spvIsInIdType(user.GetInOperand(i).type)) continue;
          uint32_t block = index;
          if (user.opcode() == Op::OpPhi && i % 2 == 0 && i + 1 < user.NumInOperands()) {
            const auto from = indices_.find(user.GetSingleWordInOperand(i + 1));
            if (from != indices_.end()) block = from->second;
          }
          if (dominators_.IsReachable(block) &&
              !IsAvailable(user.GetSingleWordInOperand(i), block)) {
            uses.push_back({&user, i, block});
          }
        }
      }
    }
    return uses;
  }

 private:
  cfg::Adjacency Index(opt::Function& function) {
    for (opt::BasicBlock& block : function) {
      const auto index = static_cast<uint32_t>(blocks_.size());
      indices_[block.id()] = index;
      blocks_.push_back(&block);
      for (opt::Instruction& in : block) {
        if (in.HasResultId()) definitions_[in.result_id()] = {&in, index};
      }
    }
    cfg::Adjacency successors(blocks_.size());
    for (size_t i = 0; i < blocks_.size(); ++i) {
      std::as_const(*blocks_[i]).ForEachSuccessorLabel([&](const Id label) {
        successors[i].push_back(indices_[label]);
      });
    }
    return successors;
  }

  std::vector<opt::BasicBlock*> blocks_;
  absl::flat_hash_map<Id, uint32_t> indices_;
  absl::flat_hash_map<Id, Definition> definitions_;
  cfg::Dominators dominators_;
};

class Repairer {
 public:
  Repairer(opt::Function& function, Editor& editor) : definitions_(function), editor_(editor) {}

  bool Run(load::Diagnostics& diagnostics) {
    std::vector<Use> uses = definitions_.UndominatedUses();
    // Those at the ends of blocks come last, so that a block's first copy serves all its uses.
    std::ranges::stable_partition(uses, [](const Use& u) { return u.user->opcode() != Op::OpPhi; });
    for (const Use& use : uses) {
      opt::BasicBlock& block = definitions_.block(use.block);
      opt::Instruction* before = use.user->opcode() == Op::OpPhi ? block.terminator() : use.user;
      if (before == block.terminator() && block.GetMergeInst() != nullptr) {
        before = block.GetMergeInst();
      }
      budget_ = kMaxRebuilt;
      const Id copy = CopyAt(use.user->GetSingleWordInOperand(use.operand), use.block, *before);
      if (copy == 0) {
        diagnostics.Unsupported(use.user, "carrying this pointer or resource across a jump",
                                "compute it again after the jump");
        return false;
      }
      use.user->SetInOperand(use.operand, {copy});
    }
    return true;
  }

 private:
  // An id that has the value of `id` just before `before`, or 0.
  Id CopyAt(Id id, uint32_t block, opt::Instruction& before) {
    if (definitions_.IsAvailable(id, block)) return id;
    if (const auto found = copies_.find({id, block}); found != copies_.end()) return found->second;
    const opt::Instruction& definition = *definitions_.Of(id).instruction;
    std::unique_ptr<opt::Instruction> copy;
    if (editor_.IsStorable(definition.type_id())) {
      copy = editor_.Make(Op::OpLoad, definition.type_id(), id, {VariableFor(id)});
    } else {
      if (--budget_ < 0 || std::ranges::count(kRebuildable, definition.opcode()) == 0) return 0;
      copy.reset(definition.Clone(editor_.context()));
      const auto repair = [&](Id* operand) {
        *operand = CopyAt(*operand, block, before);
        return *operand != 0;
      };
      if (!copy->WhileEachInId(repair)) return 0;
    }
    copy->SetResultId(editor_.NewId());
    return copies_[{id, block}] = before.InsertBefore(std::move(copy))->result_id();
  }

  Id VariableFor(Id id) {
    Id& variable = variables_[id];
    if (variable != 0) return variable;
    const auto [definition, block] = definitions_.Of(id);
    variable = editor_.NewVariable(definition->type_id(), editor_.original().Name(id));
    opt::Instruction* next = definition->NextNode();
    if (next->opcode() == Op::OpPhi) {
      opt::Instruction*& last_phi = last_phis_[block];
      if (last_phi == nullptr) last_phi = next;
      while (last_phi->NextNode()->opcode() == Op::OpPhi) last_phi = last_phi->NextNode();
      next = last_phi->NextNode();
    }
    next->InsertBefore(editor_.Make(Op::OpStore, 0, 0, {variable, id}));
    return variable;
  }

  const Definitions definitions_;
  Editor& editor_;
  absl::flat_hash_map<Id, Id> variables_;
  absl::flat_hash_map<std::pair<Id, uint32_t>, Id> copies_;  // By id and block.
  absl::flat_hash_map<uint32_t, opt::Instruction*> last_phis_;
  int budget_ = 0;
};

}  // namespace

bool CheckDominance(opt::Function& function, const load::Module& module,
                    load::Diagnostics& diagnostics) {
  const std::vector<Use> uses = Definitions(function).UndominatedUses();
  if (uses.empty()) return true;
  const Id id = uses[0].user->GetSingleWordInOperand(uses[0].operand);
  diagnostics.Error(
      "invalid", uses[0].user,
      "invalid SPIR-V: the definition of " + Describe(module, id) + " does not dominate its use");
  return false;
}

bool RepairDominance(opt::Function& function, Editor& editor, load::Diagnostics& diagnostics) {
  return Repairer(function, editor).Run(diagnostics);
}

}  // namespace spv2wgsl::legalize::structurize
