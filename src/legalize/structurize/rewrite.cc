#include "legalize/structurize/rewrite.h"

#include <algorithm>
#include <string>
#include <utility>

#include "legalize/structurize/repair.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize::structurize {
namespace {

using spirv::As;
using spirv::Node;
using spirv::Rewriter;
using enum spv::Op;

class Arranger {
 public:
  Arranger(const Flow& flow, const Plan& plan, const cfg::Adjacency& targets,
           Rewriter::Function& function, Rewriter& out)
      : flow_(flow),
        plan_(plan),
        targets_(targets),
        function_(function),
        out_(out),
        module_(out.original()),
        old_(std::exchange(function.blocks, {})),
        step_of_(old_.size(), kNone),
        places_(plan.steps.size()) {}

  bool Run(Diagnostics& diagnostics) {
    Survey();
    for (const uint32_t step : plan_.order) {
      if (BlockOf(step) != kNone && !MovePhis(step, diagnostics)) return false;
    }
    out_.cursor.origin = function_.definition.origin;
    for (const uint32_t vertex : plan_.flags) {
      flags_.push_back(out_.LocalVariable(out_.BoolType(), FlagName(vertex)));
    }
    for (uint32_t i = 0; i < flow_.selectors; ++i) {
      selectors_.push_back(out_.LocalVariable(out_.UintType(), "state"));
    }
    for (const uint32_t step : plan_.order) Build(step);
    return true;
  }

 private:
  struct Place {
    Id label = 0;
    cfg::Neighbours predecessors;
    // The nearest step at or above this one that holds a block, or where edges join.
    uint32_t top = kNone;
    spirv::Code head;  // Phis, or the loads that replace them.
    spirv::Code tail;  // Stores for the phis of successors.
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
      places_[step].label = block != kNone ? old_[block]->id() : out_.NewId();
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
    for (const Rewriter::Block* block : old_) {
      for (const Node& inst : block->code) {
        if (inst.op != OpPhi) break;
        const auto phi = As<spirv::Phi>(inst);
        for (uint32_t i = 0; i < phi.count; ++i) incoming_[{inst.id, phi.parent(i)}] = phi.value(i);
      }
    }
  }

  // The value of a phi on the edge from a block, or 0.
  Id Incoming(Id phi, uint32_t block) const {
    const auto found = block == kNone ? incoming_.end() : incoming_.find({phi, old_[block]->id()});
    return found != incoming_.end() ? found->second : 0;
  }

  bool MovePhis(uint32_t step, Diagnostics& diagnostics) {
    uint32_t join = step;
    if (places_[step].predecessors.size() == 1) {
      const uint32_t top = places_[places_[step].predecessors[0]].top;
      if (BlockOf(top) == kNone) join = top;
    }
    const cfg::Neighbours& from = places_[join].predecessors;
    for (Node& phi : old_[BlockOf(step)]->code) {
      if (phi.op != OpPhi) break;
      const auto value_from = [&](uint32_t p) { return Incoming(phi.id, BlockOf(places_[p].top)); };
      if (std::ranges::all_of(from, value_from)) {
        std::vector<Id> operands;
        for (const uint32_t predecessor : from) {
          operands.insert(operands.end(), {value_from(predecessor), places_[predecessor].label});
        }
        out_.SetOperands(phi, operands);
        places_[join].head.Append(phi);
      } else if (IsStorable(module_, phi.type)) {
        Demote(phi, step);
      } else {
        diagnostics.Unsupported(phi.origin, "choosing a pointer or a resource at run time",
                                "branch around each use instead");
        return false;
      }
    }
    return true;
  }

  void Demote(Node& inst, uint32_t step) {
    out_.cursor.origin = inst.origin;
    const Id variable = out_.LocalVariable(inst.type, module_.Name(inst.id));
    const auto phi = As<spirv::Phi>(inst);
    for (uint32_t i = 0; i < phi.count; ++i) {
      const uint32_t block = module_.IndexOf(phi.parent(i));
      if (block >= old_.size() || step_of_[block] == kNone || module_[phi.value(i)].op == OpUndef) {
        continue;
      }
      out_.AtEnd(places_[step_of_[block]].tail);
      out_.Emit(OpStore, 0, {variable, phi.value(i)});
    }
    out_.Replace(inst, OpLoad, {variable});
    places_[step].head.Append(inst);
  }

  void Build(uint32_t index) {
    const Step& step = plan_.steps[index];
    Place& place = places_[index];
    const uint32_t old = BlockOf(index);
    // What is added stands for the branch of the block before it.
    if (old != kNone) out_.cursor.origin = old_[old]->label.origin;
    spirv::Code& code = out_.BeginBlock(place.label).code;
    code.Append(place.head);
    if (old != kNone) {
      for (Node& inst : old_[old]->code) {
        if (&inst != &old_[old]->terminator()) code.Append(inst);
      }
      out_.cursor.origin = old_[old]->terminator().origin;
    } else if (step.vertex != kNone && flow_.vertices[step.vertex].kind == Vertex::Kind::kSelect) {
      const Vertex& select = flow_.vertices[step.vertex];
      out_.Emit(OpStore, 0, {selectors_[select.selector], out_.Uint(select.value)});
    }
    code.Append(place.tail);
    for (const FlagStore& store : step.stores) {
      out_.Emit(OpStore, 0, {flags_[store.flag], FlagValue(step, store.value)});
    }

    Terminate(step);
    out_.Before(code.back());
    if (step.continue_target != kNone) {
      out_.Emit(OpLoopMerge, 0,
                {places_[step.merge].label, places_[step.continue_target].label, 0});
    } else if (step.merge != kNone) {
      out_.Emit(OpSelectionMerge, 0, {places_[step.merge].label, 0});
    }
  }

  Id FlagValue(const Step& step, FlagStore::Value value) {
    using enum FlagStore::Value;
    if (value == kFalse || value == kTrue) return out_.Bool(value == kTrue);
    const Id condition = As<spirv::BranchConditional>(old_[step.vertex]->terminator()).condition;
    return value == kCondition ? condition : out_.Emit(OpLogicalNot, out_.BoolType(), {condition});
  }

  void Terminate(const Step& step) {
    const auto label = [&](size_t i) { return places_[step.targets[i]].label; };
    if (step.exit == Step::Exit::kUnreachable) {
      out_.Emit(OpUnreachable, 0, {});
    } else if (step.exit == Step::Exit::kBranch) {
      out_.Emit(OpBranch, 0, {label(0)});
    } else if (step.exit == Step::Exit::kTest) {
      const Id flag = out_.Emit(OpLoad, out_.BoolType(), {flags_[step.flag]});
      out_.Emit(OpBranchConditional, 0, {flag, label(0), label(1)});
    } else if (const Vertex& vertex = flow_.vertices[step.vertex];
               vertex.kind == Vertex::Kind::kDispatch) {
      const Id selector = out_.Emit(OpLoad, out_.UintType(), {selectors_[vertex.selector]});
      std::vector<uint32_t> operands = {selector, label(step.targets.size() - 1)};
      for (uint32_t i = 0; i + 1 < step.targets.size(); ++i) {
        operands.insert(operands.end(), {i, label(i)});
      }
      out_.Emit(OpSwitch, 0, operands);
    } else {
      CopyTerminator(step, vertex);
    }
  }

  void CopyTerminator(const Step& step, const Vertex& vertex) {
    absl::flat_hash_map<Id, Id> replacements;
    if (vertex.kind == Vertex::Kind::kExit) {
      const Id phi = old_[vertex.block]->code.front().id;
      if (phi != 0) replacements[phi] = Incoming(phi, vertex.value);
    }
    for (size_t i = 0; i < step.targets.size(); ++i) {
      replacements[old_[targets_[vertex.block][i]]->id()] = places_[step.targets[i]].label;
    }
    Node& own = out_.Copy(old_[vertex.block]->terminator(), 0);
    out_.MapIds(own, [&](Id id) {
      const auto found = replacements.find(id);
      return found != replacements.end() ? found->second : id;
    });
    own.MoveBefore(*out_.cursor.before);
  }

  const Flow& flow_;
  const Plan& plan_;
  const cfg::Adjacency& targets_;
  Rewriter::Function& function_;
  Rewriter& out_;
  const spirv::Module& module_;
  const std::vector<Rewriter::Block*> old_;
  std::vector<uint32_t> step_of_;                        // By old block; kNone if it is dropped.
  std::vector<Place> places_;                            // By step.
  absl::flat_hash_map<std::pair<Id, Id>, Id> incoming_;  // By phi and old label.
  std::vector<Id> flags_;
  std::vector<Id> selectors_;
};

}  // namespace

bool Rewrite(const Flow& flow, const Plan& plan, const cfg::Adjacency& targets,
             Rewriter::Function& function, Rewriter& out, Diagnostics& diagnostics) {
  return Arranger(flow, plan, targets, function, out).Run(diagnostics);
}

}  // namespace spv2wgsl::legalize::structurize
