#include "emit/phis.h"

#include <algorithm>
#include <tuple>

#include "emit/variable_pointers.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;

// Whether every edge brings the same pointer or handle, which then needs no variable.
bool HasOneOpaqueSource(const spirv::Module& module, const Instruction& phi) {
  const auto sources = As<spirv::Phi>(phi);
  for (uint32_t i = 1; i < sources.count; ++i) {
    if (sources.value(i) != sources.value(0) && sources.value(i) != phi.id) return false;
  }
  return spirv::IsOpaque(module, phi.type);
}

// Whether `next` is `phi` plus or minus a constant, even after a pass has lowered that.
bool Counts(const Body& body, const Instruction& next, Id phi) {
  const legalize::Notes& notes = body.context.notes;
  const auto converts = [](const Instruction& inst) {
    return spirv::IsOneOf(inst.op, Op::OpUConvert, Op::OpSConvert);
  };
  const Instruction& converted = body.module[As<spirv::Unary>(next).operand];
  const Instruction& sum =
      converts(next) && notes.intermediates.contains(converted.id) ? converted : next;
  Op op = sum.op;
  std::span<const Id> operands = sum.From(0);
  if (const auto call = As<spirv::FunctionCall>(sum);
      op == Op::OpFunctionCall && notes.library_functions.contains(call.function)) {
    op = notes.library_functions.at(call.function).op;
    operands = call.arguments;
  }
  if (!spirv::IsOneOf(op, Op::OpIAdd, Op::OpISub) || operands.size() != 2) return false;
  const Instruction& left = body.module[operands[0]];
  const bool is_step = converts(left) && notes.intermediates.contains(left.id);
  return (is_step ? As<spirv::Unary>(left).operand : left.id) == phi &&
         body.module[operands[1]].op == Op::OpConstant;
}

}  // namespace

Phis::Phis(Body& body, const cfg::Graph& graph) : body_(body) {
  const spirv::Module& module = body.module;
  for (cfg::Position to = 0; to < graph.nodes.size(); ++to) {
    const cfg::Node& node = graph.nodes[to];
    for (const Instruction& phi : node.block->body) {
      if (phi.op != Op::OpPhi || !node.reachable) break;
      if (HasOneOpaqueSource(module, phi)) continue;
      const auto sources = As<spirv::Phi>(phi);
      for (uint32_t i = 0; i < sources.count; ++i) {
        const Instruction& value = module[sources.value(i)];
        const uint32_t block = module.IndexOf(sources.parent(i));
        // A loop's variable is assigned on the way in even so, which keeps it outside the loop.
        const bool is_needless = value.op == Op::OpUndef && node.continue_target == cfg::kNowhere;
        if (block >= graph.positions.size() || is_needless) continue;
        const bool counts = Counts(body, value, phi.id);
        copies_.push_back({graph.positions[block], to, counts, &phi, sources.value(i)});
      }
    }
  }
  std::sort(copies_.begin(), copies_.end(), [](const Copy& a, const Copy& b) {
    return std::tie(a.from, a.to, a.counts, a.phi, a.value) <
           std::tie(b.from, b.to, b.counts, b.phi, b.value);
  });
}

const Expr* Phis::StateOf(const Instruction& phi) {
  const Expr*& state = states_[phi.id];
  if (state == nullptr) {
    body_.At(phi);
    state = body_.Temporary(body_.TypeOf(phi.type), body_.module.Name(phi.id));
  }
  return state;
}

void Phis::Read(const Instruction& phi) {
  if (HasOneOpaqueSource(body_.module, phi)) {
    const Id source = As<spirv::Phi>(phi).value(0);
    body_.ValueOf(phi.id) = {nullptr, &body_.PointerOf(source), body_.ValueOf(source).sampler};
  } else if (const auto state = pointer_states_.find(phi.id); state != pointer_states_.end()) {
    const auto read = [&](const Expr* variable, const Expr*) { return body_.Let(variable); };
    body_.DefinePointer(phi.id, CombinePointers(body_, state->second, state->second, read));
  } else {
    body_.ValueOf(phi.id).expr = body_.Let(StateOf(phi));
  }
}

void Phis::AssignPointer(const Instruction& phi, const Pointer& source) {
  body_.At(phi);
  const auto [state, is_new] = pointer_states_.try_emplace(phi.id);
  if (is_new) {
    state->second = CombinePointers(body_, source, source, [&](const Expr* index, const Expr*) {
      return body_.Temporary(index->type, "index");
    });
  }
  CombinePointers(body_, state->second, source, [&](const Expr* variable, const Expr* index) {
    body_.Assign(variable, index);
    return variable;
  });
}

void Phis::AssignOnEdge(cfg::Position from, cfg::Position to) {
  auto copy = std::partition_point(copies_.begin(), copies_.end(), [&](const Copy& each) {
    return std::tie(each.from, each.to) < std::tie(from, to);
  });
  for (; copy != copies_.end() && copy->from == from && copy->to == to; ++copy) {
    if (body_.module[copy->phi->type].op == Op::OpTypePointer) {
      AssignPointer(*copy->phi, body_.PointerOf(copy->value));
      continue;
    }
    const Expr* state = StateOf(*copy->phi);
    body_.Assign(state, body_.Get(copy->value));
  }
}

}  // namespace spv2wgsl::emit
