#include "legalize/structurize/rewrite.h"

#include <algorithm>
#include <string>
#include <utility>

namespace spv2wgsl::legalize::structurize {
namespace {

using spv::Op;
using Instructions = std::vector<std::unique_ptr<opt::Instruction>>;

std::unique_ptr<opt::Instruction> TakeFirst(opt::BasicBlock& block) {
  std::unique_ptr<opt::Instruction> first(&*block.begin());
  first->RemoveFromList();
  return first;
}

class Rewriter {
 public:
  Rewriter(const Flow& flow, const Plan& plan, const cfg::Adjacency& targets,
           opt::Function& function, Editor& editor)
      : flow_(flow),
        plan_(plan),
        targets_(targets),
        function_(function),
        editor_(editor),
        module_(editor.original()),
        places_(plan.steps.size()) {
    for (opt::BasicBlock& block : function) old_.push_back(&block);
    step_of_.resize(old_.size(), kNone);
  }

  bool Run(load::Diagnostics& diagnostics) {
    Survey();
    for (const uint32_t step : plan_.order) {
      if (BlockOf(step) != kNone && !MovePhis(step, diagnostics)) return false;
    }
    for (const uint32_t vertex : plan_.flags) {
      flags_.push_back(editor_.NewVariable(editor_.BoolType(), FlagName(vertex)));
    }
    for (uint32_t i = 0; i < flow_.selectors; ++i) {
      selectors_.push_back(editor_.NewVariable(editor_.UintType(), "state"));
    }
    std::vector<std::unique_ptr<opt::BasicBlock>> blocks;
    for (const uint32_t step : plan_.order) blocks.push_back(Build(step));

    for (size_t i = 0; i < old_.size(); ++i) {
      if (step_of_[i] == kNone) {
        old_[i]->ForEachInst([&](opt::Instruction* in) { editor_.Forget(in->result_id()); });
      }
      old_[i]->GetLabelInst()->ToNop();
    }
    function_.RemoveEmptyBlocks();
    for (auto& block : blocks) {
      block->SetParent(&function_);
      function_.AddBasicBlock(std::move(block));
    }
    return true;
  }

 private:
  struct Place {
    Id label = 0;
    cfg::Neighbours predecessors;
    // The nearest step at or above this one that holds a block, or where edges join.
    uint32_t top = kNone;
    Instructions head;  // Phis, or the loads that replace them.
    Instructions tail;  // Stores for the phis of successors.
  };

  uint32_t BlockOf(uint32_t step) const {
    const uint32_t vertex = plan_.steps[step].vertex;
    return vertex < old_.size() ? vertex : kNone;
  }

  std::string FlagName(uint32_t vertex) const {
    if (vertex == kNone) return "repeat";
    const std::string_view name = vertex < old_.size() ? module_.Name(old_[vertex]->id()) : "";
    return name.empty() ? "run" : "run_" + std::string(name);
  }

  void Survey() {
    for (const uint32_t step : plan_.order) {
      const uint32_t block = BlockOf(step);
      if (block != kNone) step_of_[block] = step;
      places_[step].label = block != kNone ? old_[block]->id() : editor_.NewId();
      for (const uint32_t target : plan_.steps[step].targets) {
        cfg::Neighbours& from = places_[target].predecessors;
        if (from.empty() || from.back() != step) from.push_back(step);
      }
    }
    for (const uint32_t step : plan_.order) {
      Place& place = places_[step];
      const bool passes_through = BlockOf(step) == kNone && place.predecessors.size() == 1;
      place.top = passes_through ? places_[place.predecessors[0]].top : step;
    }
    for (const opt::BasicBlock* block : old_) {
      for (const opt::Instruction& phi : *block) {
        if (phi.opcode() != Op::OpPhi) break;
        for (uint32_t i = 0; i + 1 < phi.NumInOperands(); i += 2) {
          incoming_[{phi.result_id(), phi.GetSingleWordInOperand(i + 1)}] =
              phi.GetSingleWordInOperand(i);
        }
      }
    }
  }

  // The value of a phi on the edge from a block, or 0.
  Id Incoming(Id phi, uint32_t block) const {
    const auto found = block == kNone ? incoming_.end() : incoming_.find({phi, old_[block]->id()});
    return found != incoming_.end() ? found->second : 0;
  }

  bool MovePhis(uint32_t step, load::Diagnostics& diagnostics) {
    opt::BasicBlock& block = *old_[BlockOf(step)];
    uint32_t join = step;
    if (places_[step].predecessors.size() == 1) {
      const uint32_t top = places_[places_[step].predecessors[0]].top;
      if (BlockOf(top) == kNone) join = top;
    }
    const cfg::Neighbours& from = places_[join].predecessors;
    while (block.begin()->opcode() == Op::OpPhi) {
      const Id id = block.begin()->result_id();
      const Id type = block.begin()->type_id();
      const auto value_from = [&](uint32_t p) { return Incoming(id, BlockOf(places_[p].top)); };
      if (std::ranges::all_of(from, value_from)) {
        auto phi = TakeFirst(block);
        phi->SetInOperands({});
        for (const uint32_t predecessor : from) {
          phi->AddOperand({SPV_OPERAND_TYPE_ID, {value_from(predecessor)}});
          phi->AddOperand({SPV_OPERAND_TYPE_ID, {places_[predecessor].label}});
        }
        places_[join].head.push_back(std::move(phi));
      } else if (editor_.IsStorable(type)) {
        Demote(*TakeFirst(block), step);
      } else {
        diagnostics.Unsupported(&*block.begin(), "choosing a pointer or a resource at run time",
                                "branch around each use instead");
        return false;
      }
    }
    return true;
  }

  void Demote(const opt::Instruction& phi, uint32_t step) {
    const Id variable = editor_.NewVariable(phi.type_id(), module_.Name(phi.result_id()));
    places_[step].head.push_back(
        editor_.Make(Op::OpLoad, phi.type_id(), phi.result_id(), {variable}));
    for (uint32_t i = 0; i + 1 < phi.NumInOperands(); i += 2) {
      const Id value = phi.GetSingleWordInOperand(i);
      const uint32_t block = module_.IndexOf(phi.GetSingleWordInOperand(i + 1));
      if (block >= old_.size() || step_of_[block] == kNone || module_[value].op == Op::OpUndef) {
        continue;
      }
      places_[step_of_[block]].tail.push_back(editor_.Make(Op::OpStore, 0, 0, {variable, value}));
    }
  }

  std::unique_ptr<opt::BasicBlock> Build(uint32_t index) {
    const Step& step = plan_.steps[index];
    Place& place = places_[index];
    auto block = std::make_unique<opt::BasicBlock>(editor_.Make(Op::OpLabel, 0, place.label, {}));
    out_ = block.get();
    for (auto& instruction : place.head) out_->AddInstruction(std::move(instruction));
    if (BlockOf(index) != kNone) {
      opt::BasicBlock& old = *old_[step.vertex];
      while (old.begin() != old.tail()) out_->AddInstruction(TakeFirst(old));
    } else if (step.vertex != kNone && flow_.vertices[step.vertex].kind == Vertex::Kind::kSelect) {
      const Vertex& select = flow_.vertices[step.vertex];
      Add(Op::OpStore, {selectors_[select.selector], editor_.Uint(select.value)});
    }
    for (auto& instruction : place.tail) out_->AddInstruction(std::move(instruction));
    for (const FlagStore& store : step.stores) {
      Add(Op::OpStore, {flags_[store.flag], FlagValue(step, store.value)});
    }

    auto terminator = Terminator(step);
    if (step.continue_target != kNone) {
      Add(Op::OpLoopMerge, {places_[step.merge].label, places_[step.continue_target].label});
      out_->tail()->AddOperand({SPV_OPERAND_TYPE_LOOP_CONTROL, {0}});
    } else if (step.merge != kNone) {
      Add(Op::OpSelectionMerge, {places_[step.merge].label});
      out_->tail()->AddOperand({SPV_OPERAND_TYPE_SELECTION_CONTROL, {0}});
    }
    out_->AddInstruction(std::move(terminator));
    return block;
  }

  void Add(Op op, std::initializer_list<Id> operands) {
    out_->AddInstruction(editor_.Make(op, 0, 0, operands));
  }

  Id AddValue(Op op, Id type, Id operand) {
    const Id id = editor_.NewId();
    out_->AddInstruction(editor_.Make(op, type, id, {operand}));
    return id;
  }

  Id FlagValue(const Step& step, FlagStore::Value value) {
    using enum FlagStore::Value;
    if (value == kFalse || value == kTrue) return editor_.Bool(value == kTrue);
    const Id condition = old_[step.vertex]->tail()->GetSingleWordInOperand(0);
    return value == kCondition ? condition
                               : AddValue(Op::OpLogicalNot, editor_.BoolType(), condition);
  }

  std::unique_ptr<opt::Instruction> Terminator(const Step& step) {
    const auto label = [&](size_t i) { return places_[step.targets[i]].label; };
    if (step.exit == Step::Exit::kUnreachable) return editor_.Make(Op::OpUnreachable, 0, 0, {});
    if (step.exit == Step::Exit::kBranch) return editor_.Make(Op::OpBranch, 0, 0, {label(0)});
    if (step.exit == Step::Exit::kTest) {
      const Id flag = AddValue(Op::OpLoad, editor_.BoolType(), flags_[step.flag]);
      return editor_.Make(Op::OpBranchConditional, 0, 0, {flag, label(0), label(1)});
    }

    const Vertex& vertex = flow_.vertices[step.vertex];
    if (vertex.kind == Vertex::Kind::kDispatch) {
      const Id selector = AddValue(Op::OpLoad, editor_.UintType(), selectors_[vertex.selector]);
      auto dispatch = editor_.Make(Op::OpSwitch, 0, 0, {selector, label(step.targets.size() - 1)});
      for (uint32_t i = 0; i + 1 < step.targets.size(); ++i) {
        dispatch->AddOperand({SPV_OPERAND_TYPE_TYPED_LITERAL_NUMBER, {i}});
        dispatch->AddOperand({SPV_OPERAND_TYPE_ID, {label(i)}});
      }
      return dispatch;
    }

    std::unique_ptr<opt::Instruction> own(old_[vertex.block]->tail()->Clone(editor_.context()));
    absl::flat_hash_map<Id, Id> replacements;
    if (vertex.kind == Vertex::Kind::kExit) {
      const Id phi = old_[vertex.block]->begin()->result_id();
      if (phi != 0) replacements[phi] = Incoming(phi, vertex.value);
    }
    for (size_t i = 0; i < step.targets.size(); ++i) {
      replacements[old_[targets_[vertex.block][i]]->id()] = label(i);
    }
    own->ForEachInId([&](Id* id) {
      if (const auto found = replacements.find(*id); found != replacements.end())
        *id = found->second;
    });
    return own;
  }

  const Flow& flow_;
  const Plan& plan_;
  const cfg::Adjacency& targets_;
  opt::Function& function_;
  Editor& editor_;
  const load::Module& module_;
  std::vector<opt::BasicBlock*> old_;
  std::vector<uint32_t> step_of_;                        // By old block; kNone if it is dropped.
  std::vector<Place> places_;                            // By step.
  absl::flat_hash_map<std::pair<Id, Id>, Id> incoming_;  // By phi and old label.
  std::vector<Id> flags_;
  std::vector<Id> selectors_;
  opt::BasicBlock* out_ = nullptr;
};

}  // namespace

bool Rewrite(const Flow& flow, const Plan& plan, const cfg::Adjacency& targets,
             opt::Function& function, Editor& editor, load::Diagnostics& diagnostics) {
  return Rewriter(flow, plan, targets, function, editor).Run(diagnostics);
}

}  // namespace spv2wgsl::legalize::structurize
