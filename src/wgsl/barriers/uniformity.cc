#include "wgsl/barriers/uniformity.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/container/inlined_vector.h"

namespace spv2wgsl::wgsl {
namespace {

// Whether a built-in function or a helper can give different results for the same operands.
bool VariesByItself(const Expr* call) {
  constexpr uint8_t kImpure = kEffects | kConvergent | kReadsGlobal;
  if (call->Is(ExprKind::kCall)) return call->Has(kImpure) || call->symbol->varies;
  const Builtin::Family family = call->builtin->family;
  if (family == fn::kReadsTexture) return call->args[0]->type->access == target::Access::kReadWrite;
  return family == fn::kReadsAtomic || family == fn::kWritesAtomic || family == fn::kSubgroup ||
         family == fn::kDerivative;
}

}  // namespace

UniformityWalker::UniformityWalker(const Function& function, const Outline& outline,
                                   const Summaries& summaries, bool predicated)
    : function_(function),
      outline_(outline),
      summaries_(summaries),
      predicated_(predicated),
      variables_(graph_, function.locals.size(), outline.size()),
      values_(function.locals.size(), kVaryingNode),
      required_(graph_.Add()),
      result_(graph_.Add()) {
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const uint32_t index = function.parameters[i]->index;
    values_[index] = graph_.Add(ParameterSource(i));
    variables_.Set(index, values_[index]);
  }
}

Node UniformityWalker::Read(const Symbol* symbol) const {
  if (!symbol->IsInFunction()) {
    return symbol->IsReadOnlyGlobal() ? kUniformNode : kVaryingNode;
  }
  const bool fixed =
      symbol->IsLocal() ? outline_.IsValue(symbol) : !symbol->type->Is(TypeKind::kPointer);
  return fixed ? values_[symbol->index] : variables_.Get(symbol->index);
}

void UniformityWalker::Write(const Expr* reference, Node value, bool replaces) {
  const Symbol* root = RootOf(reference);
  if (root == nullptr || !root->IsInFunction()) return;
  if (outline_.IsValue(root)) {
    values_[root->index] = value;
  } else {
    variables_.Set(root->index, replaces ? value : graph_.Both(value, Read(root)));
  }
}

Node UniformityWalker::Indices(const Expr* reference, Node control) {
  Node node = control;
  for (; !reference->args.empty(); reference = reference->args[0]) {
    if (reference->Is(ExprKind::kIndex)) {
      node = graph_.Both(node, Value(reference->args[1], control));
    }
  }
  return node;
}

Node UniformityWalker::Substitute(Sources sources, std::span<const Node> args, Node control) {
  const Node node = graph_.Add(sources & kInvocation);
  if ((sources & kCallSite) != 0) graph_.Depend(node, control);
  for (size_t i = 0; i < args.size(); ++i) {
    if ((sources & ParameterSource(i)) != 0) graph_.Depend(node, args[i]);
  }
  return node;
}

Node UniformityWalker::Call(const Expr* call, Node control) {
  const bool is_builtin = call->Is(ExprKind::kBuiltin);
  const bool synchronizes = call->Calls(fn::kBarrier) || call->Calls(fn::kUniformLoad);
  if (synchronizes || call->Calls(fn::kMeasuresArray)) {
    const Node node = call->args.empty() ? control : Indices(call->args[0], control);
    if (synchronizes) graph_.Depend(required_, node);
    return node;
  }
  absl::InlinedVector<Node, 8> args;
  for (const Expr* arg : call->args) args.push_back(Value(arg, control));

  const auto found = summaries_.find(is_builtin ? nullptr : call->symbol->function);
  const Summary* summary = found != summaries_.end() ? &found->second : nullptr;
  Sources result = 0;
  if (summary != nullptr) {
    graph_.Depend(required_, Substitute(summary->required, args, control));
    result = summary->result;
  } else {
    result = VariesByItself(call) ? kInvocation : ~kInvocation;
  }
  for (size_t i = 0; !is_builtin && i < args.size(); ++i) {
    if (!call->args[i]->type->Is(TypeKind::kPointer)) continue;
    const Sources contents = summary != nullptr ? summary->contents[i] : result;
    Write(call->args[i], Substitute(contents | ParameterSource(i), args, control), false);
  }
  return Substitute(result | kCallSite, args, control);
}

Node UniformityWalker::Value(const Expr* expr, Node control) {
  if (expr->Is(ExprKind::kSymbol)) return graph_.Both(control, Read(expr->symbol));
  if (expr->Is(ExprKind::kCall) || expr->Is(ExprKind::kBuiltin)) return Call(expr, control);
  if (expr->op == Op::kLogicalAnd || expr->op == Op::kLogicalOr) {
    return Value(expr->args[1], Value(expr->args[0], control));
  }
  Node node = control;
  for (const Expr* arg : expr->args) node = graph_.Both(node, Value(arg, control));
  return node;
}

void UniformityWalker::Arrive(Variables::Join& join) {
  if (reachable_) variables_.Arrive(join);
}

void UniformityWalker::Resume(const Variables::Join& join) {
  variables_.Resume(join);
  reachable_ = join.reached;
}

void UniformityWalker::Jump(Variables::Join& join) {
  Arrive(join);
  reachable_ = predicated_;
}

void UniformityWalker::WalkArms(Stmt* stmt, BlockWalker walk) {
  Variables::Join* const outer = break_target_;
  Variables::Join end;
  if (stmt->Is(StmtKind::kSwitch)) break_target_ = &end;
  size_t start = variables_.Mark();
  for (Block* arm : outline_.Arms(stmt)) {
    if (predicated_) {
      end = {};
      Arrive(end);
    } else {
      variables_.Rewind(start);
      start = variables_.Mark();
      reachable_ = true;
    }
    walk(*arm);
    Arrive(end);
    if (predicated_) Resume(end);
  }
  if (!predicated_) Resume(end);
  break_target_ = outer;
}

void UniformityWalker::WalkLoop(Stmt* loop, BlockWalker walk) {
  Variables::Join end;
  Variables::Join continuing;
  Variables::Join* const outer_break = std::exchange(break_target_, &end);
  Variables::Join* const outer_continue = std::exchange(continue_target_, &continuing);
  const Variables::Carried carried = variables_.EnterLoop(outline_.Writes(loop));
  if (predicated_) Arrive(end);
  walk(loop->body);
  Arrive(continuing);
  Resume(continuing);
  walk(loop->other);
  variables_.RepeatLoop(carried);
  Resume(end);
  break_target_ = outer_break;
  continue_target_ = outer_continue;
}

Node UniformityWalker::Walk(Stmt* stmt, Node control) {
  // Code that cannot run is analyzed as if it could.
  reachable_ = true;
  if (stmt->Is(StmtKind::kAssign)) {
    const Node place = Indices(stmt->target, control);
    Write(stmt->target, graph_.Both(place, Value(stmt->value, control)),
          stmt->target->Is(ExprKind::kSymbol));
    return control;
  }
  const Node value = stmt->value != nullptr ? Value(stmt->value, control) : control;
  switch (stmt->kind) {
    case StmtKind::kIf:
    case StmtKind::kSwitch: {
      const Node end = graph_.Add();
      WalkArms(stmt, [&](Block& arm) { graph_.Depend(end, Walk(arm, value)); });
      return outline_.Jumps(stmt) != 0 ? end : control;
    }
    case StmtKind::kLoop: {
      const Node head = graph_.AddAfter(control);
      Node end = head;
      WalkLoop(stmt, [&](Block& block) { end = Walk(block, end); });
      graph_.Depend(head, end);
      return outline_.Jumps(stmt) != 0 ? head : control;
    }
    case StmtKind::kBreakIf:
      Arrive(*break_target_);
      return value;
    case StmtKind::kBreak:
      Jump(*break_target_);
      return control;
    case StmtKind::kContinue:
      Jump(*continue_target_);
      return control;
    case StmtKind::kReturn:
      graph_.Depend(result_, value);
      Jump(returned_);
      return control;
    default:
      return control;
  }
}

Node UniformityWalker::Walk(Block& block, Node control) {
  for (Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) control = Walk(stmt, control);
  return control;
}

Summary UniformityWalker::Finish(Node control) {
  Arrive(returned_);
  Resume(returned_);
  graph_.Solve();
  const Sources always = graph_.SourcesOf(control);
  Summary summary = {graph_.SourcesOf(required_), graph_.SourcesOf(result_) | always, {}};
  for (const Symbol* parameter : function_.parameters) {
    summary.contents.push_back(graph_.SourcesOf(Read(parameter)) | always);
  }
  return summary;
}

SynchronizingFunctions FindSynchronizingFunctions(const Module& module) {
  SynchronizingFunctions functions;
  for (Function* function : module.order) {
    if (Outline(*function, functions).Synchronizes(function->body)) functions.insert(function);
  }
  return functions;
}

Summary Summarize(Function& function, const SynchronizingFunctions& functions,
                  const Summaries& summaries) {
  const Outline outline(function, functions);
  UniformityWalker walker(function, outline, summaries, /*predicated=*/false);
  walker.Walk(function.body, walker.graph().Add(kCallSite));
  return walker.Finish(kUniformNode);
}

Sources VaryingSources(const Function& function) {
  Sources sources = kInvocation;
  for (size_t i = 0; function.stage != Stage::kNone && i < function.parameters.size(); ++i) {
    const IoAttributes* io = function.parameters[i]->io;
    if (io == nullptr || io->builtin == nullptr || !io->builtin->is_uniform) {
      sources |= ParameterSource(i);
    }
  }
  return sources;
}

bool BarriersAreUniform(const Module& module) {
  Summaries summaries;
  for (Function* function : module.order) {
    Summary summary = Summarize(*function, {}, summaries);
    const bool is_entry_point = function->stage != Stage::kNone;
    if (is_entry_point && (summary.required & VaryingSources(*function)) != 0) return false;
    summaries[function] = std::move(summary);
  }
  return true;
}

}  // namespace spv2wgsl::wgsl
