#include "emit/function_emitter.h"

#include <algorithm>
#include <utility>

#include "emit/instructions.h"
#include "emit/short_circuit.h"
#include "wgsl/passes.h"

namespace spv2wgsl::emit {
namespace {

using cfg::kNowhere;
using spv::Op;
using wgsl::StmtKind;

// Past this depth, flags take over from nesting.
constexpr uint32_t kMaxNestedRests = 12;

}  // namespace

FunctionEmitter::FunctionEmitter(Body& body, const cfg::Graph& graph)
    : body_(body),
      builder_(body.builder),
      graph_(graph),
      phis_(body, graph),
      facts_(graph.nodes.size() + 1) {
  const auto count = static_cast<Position>(graph.nodes.size());
  size_t instructions = 0;
  for (const cfg::Node& node : graph.nodes) instructions += node.block->body.size();
  body.function.locals.reserve(body.function.locals.size() + instructions);
  facts_[count].next_reachable = count;
  for (Position at = count; at-- > 0;) {
    facts_[at].next_reachable = graph.nodes[at].reachable ? at : facts_[at + 1].next_reachable;
    if (!graph.nodes[at].reachable) continue;
    for (const cfg::Edge& edge : graph.EdgesOf(at)) {
      if (edge.to <= at) continue;
      facts_[edge.to].first_source = at;
      facts_[edge.to].last_source = std::max(facts_[edge.to].last_source, at);
    }
  }
}

void FunctionEmitter::Emit() {
  const auto count = static_cast<Position>(graph_.nodes.size());
  EmitRegion({0, count, count});
  if (body_.function.symbol->type != nullptr && wgsl::MayReachEnd(*body_.block)) body_.Return();
}

cfg::Position FunctionEmitter::Natural(Position position, Region region) const {
  const Position next = facts_[position].next_reachable;
  return next < region.end ? next : region.follow;
}

void FunctionEmitter::EmitRegion(Region region, bool is_loop) {
  wgsl::Block* const outer = body_.block;
  const size_t base = skipping_.size();
  size_t guarded = base;  // The flags that the open guard tests end here.
  frames_.push_back({region, outer, outer->last, is_loop});
  for (Position at = facts_[region.begin].next_reachable;
       at < region.end && !body_.env.Exhausted();) {
    const auto own = skipping_.begin() + static_cast<ptrdiff_t>(base);
    const bool raised = skipping_.size() != guarded;
    std::sort(own, skipping_.end(), std::greater());
    skipping_.erase(std::unique(own, skipping_.end()), skipping_.end());
    const size_t before = skipping_.size();
    while (skipping_.size() > base && skipping_.back() <= at) skipping_.pop_back();
    guarded = skipping_.size();
    if (raised || guarded != before) body_.block = outer;
    if (body_.block == outer) frames_.back().before = outer->last;
    if (body_.block == outer && guarded > base) {
      const Expr* any = facts_[skipping_[base]].flag;
      for (size_t i = base + 1; i < guarded; ++i)
        any = body_.Let(builder_.Or(any, facts_[skipping_[i]].flag));
      body_.block = &body_.Add(StmtKind::kIf, builder_.Not(any))->body;
    }
    const bool opens_loop = graph_.nodes[at].continue_target != kNowhere && at != exits_.header;
    at = facts_[opens_loop ? EmitLoop(at) : EmitBlock(at, region)].next_reachable;
  }
  frames_.pop_back();
  body_.block = outer;
}

cfg::Position FunctionEmitter::EmitBlock(Position at, Region region) {
  const load::Block& block = *graph_.nodes[at].block;
  for (const Instruction& inst : block.body) {
    if (inst.op == Op::OpPhi) {
      phis_.Read(inst);
    } else if (!body_.env.Exhausted()) {
      EmitInstruction(body_, inst);
    }
  }
  body_.env.at = block.terminator;
  const std::span<const cfg::Edge> edges = graph_.EdgesOf(at);
  if (edges.empty()) {
    EmitExit(*block.terminator, Natural(at + 1, region) == graph_.nodes.size());
    return at + 1;
  }
  if (block.terminator->op == Op::OpSwitch) return EmitSwitch(at, region);
  if (edges.front().to == edges.back().to) {
    Branch(at, edges[0].to, Natural(at + 1, region));
  } else if (exits_.in_continuing &&
             (edges[0].to == exits_.header || edges[1].to == exits_.header)) {
    EmitLatch(at);
  } else {
    return EmitIf(at, region);
  }
  return at + 1;
}

void FunctionEmitter::EmitExit(const Instruction& terminator, bool is_last) {
  if (terminator.op == Op::OpReturnValue) return body_.Return(body_.Get(terminator[0]));
  if (terminator.op == Op::OpKill || terminator.op == Op::OpTerminateInvocation) {
    // `discard` lets the invocation run on, perhaps for ever, so every caller returns too.
    body_.Add(StmtKind::kDiscard);
    if (!body_.epilogue) body_.Assign(body_.ImplicitValue(Implicit::kKilled), builder_.Bool(true));
  } else if (terminator.op != Op::OpReturn && terminator.op != Op::OpUnreachable) {
    body_.env.Unsupported(Cat("the instruction ", load::NameOf(terminator.op)),
                          "use a vertex, fragment or compute shader");
  }
  if (!is_last || body_.function.symbol->type != nullptr) body_.Return();
}

const Expr* FunctionEmitter::FlagFor(Position to) {
  const Expr*& flag = facts_[to].flag;
  if (flag != nullptr) return flag;
  flag = body_.Temporary(body_.types.Bool(), to == exits_.loop_merge ? "leave_loop" : "skip");
  // It is cleared just before the construct that holds every branch to the target.
  const auto frame = std::find_if(frames_.rbegin(), frames_.rend() - 1, [&](const Frame& each) {
    return each.is_loop || (to > each.region.begin && to < each.region.end);
  });
  frame->block->InsertBefore(frame->before != nullptr ? frame->before->next : frame->block->first,
                             builder_.Assign(flag, builder_.Bool(false)));
  return flag;
}

void FunctionEmitter::Branch(Position from, Position to, Position natural) {
  phis_.AssignOnEdge(from, to);
  const bool has_statement =
      to == natural || to == exits_.break_target || to == exits_.continue_target;
  if (!has_statement) body_.Assign(FlagFor(to), builder_.Bool(true));
  Jump(to, natural);
}

void FunctionEmitter::Jump(Position to, Position natural) {
  if (to == natural) return;
  if (to == exits_.continue_target) {
    body_.Add(StmtKind::kContinue);
    exits_.continued = true;
  } else if (to >= exits_.break_target) {
    body_.Add(StmtKind::kBreak);
    exits_.broke |= exits_.break_target == exits_.loop_merge;
    if (to != exits_.break_target) escaping_.push_back(to);
  } else {
    skipping_.push_back(to);
  }
}

cfg::Position FunctionEmitter::EmitLoop(Position header) {
  const Position merge = graph_.nodes[header].merge;
  const Position target = graph_.nodes[header].continue_target;
  const Exits outer = std::exchange(exits_, {header, merge, target, merge});
  const size_t skipping = skipping_.size();
  const uint32_t returns = body_.returns;
  wgsl::Stmt* loop = body_.Add(StmtKind::kLoop);
  body_.In(loop->body, [&] {
    EmitRegion({header, target == header ? merge : target, target}, true);
  });
  skipping_.resize(skipping);
  if (target != header) {
    // Without a `continue`, the continue construct is simply the end of the body.
    const uint32_t depth = exits_.continued ? 1 : 0;
    exits_.in_continuing = exits_.continued;
    exits_.continue_target = header;
    body_.continuing_depth += depth;
    body_.In(exits_.in_continuing ? loop->other : loop->body, [&] {
      EmitRegion({target, merge, header}, true);
    });
    body_.continuing_depth -= depth;
    skipping_.resize(skipping);
  }
  wgsl::Block prologue;
  body_.In(prologue, [&] {
    // WGSL rejects a loop that has no way out.
    if (!exits_.broke && body_.returns == returns) body_.BreakIf(builder_.Bool(false));
    if (body_.owes_kill_test) body_.ReturnIfKilled();
  });
  const bool tested = !prologue.empty() && prologue.last->body.last->Is(StmtKind::kReturn);
  loop->body.SpliceBefore(loop->body.first, prologue);
  if (tested) body_.ReturnIfKilled();
  exits_ = outer;
  return merge;
}

// Assignments for both edges are made, since `break if` must come last. Nothing reads those of the
// edge that is not taken.
void FunctionEmitter::EmitLatch(Position at) {
  const std::span<const cfg::Edge> edges = graph_.EdgesOf(at);
  const Expr* condition = body_.Get((*graph_.nodes[at].block->terminator)[0]);
  for (const cfg::Edge& edge : edges) phis_.AssignOnEdge(at, edge.to);
  body_.Add(StmtKind::kBreakIf, edges[0].to == exits_.header ? builder_.Not(condition) : condition);
  exits_.broke = true;
}

bool FunctionEmitter::ShouldNestRest(Position at, Position rest, Region region) const {
  if (nested_rests_ >= kMaxNestedRests || rest >= region.end || facts_[rest].first_source != at ||
      facts_[rest].last_source != at || region.follow == exits_.break_target ||
      region.follow == exits_.continue_target ||
      std::any_of(skipping_.begin(), skipping_.end(),
                  [&](Position to) { return to > at && to < region.end; })) {
    return false;
  }
  bool leaves = false;
  for (Position from = at; from < rest; ++from) {
    if (!graph_.nodes[from].reachable) continue;
    for (const cfg::Edge& edge : graph_.EdgesOf(from)) {
      if (edge.to > rest && edge.to < region.end) return false;
      leaves |= edge.to == region.follow;
    }
  }
  return leaves;
}

void FunctionEmitter::EmitArm(wgsl::Block& block, Position from, Position to, Region arm) {
  body_.In(block, [&] {
    Branch(from, to, Natural(arm.begin, arm));
    if (arm.begin < arm.end) EmitRegion(arm);
  });
}

cfg::Position FunctionEmitter::EmitIf(Position at, Region region) {
  const cfg::Node& node = graph_.nodes[at];
  const std::span<const cfg::Edge> edges = graph_.EdgesOf(at);
  const bool selects = node.merge != kNowhere && node.continue_target == kNowhere;
  // The arms are [at + 1, second) and [second, join); `first` is the edge to the former.
  Position join = selects ? node.merge : at + 1;
  const auto inside = [&](const cfg::Edge& edge) { return edge.to > at && edge.to < join; };
  size_t first = inside(edges[1]) && (!inside(edges[0]) || edges[1].to < edges[0].to) ? 1 : 0;
  if (!inside(edges[first]) && edges[0].to == join) first = 1;
  const cfg::Edge& other = edges[1 - first];
  Position second = join;
  const bool nests = other.to == join && ShouldNestRest(at, join, region);
  if (nests) {
    join = region.end;
  } else if (inside(other)) {
    // The arms may meet before the merge block, or the first may run into the second.
    second = other.to;
    Position meeting = second;
    if (facts_[second].last_source == at) {
      for (++meeting; meeting < join && facts_[meeting].first_source >= second;) ++meeting;
    }
    join = meeting;
  }

  const Position follow = Natural(join, region);
  const size_t first_new_local = body_.function.locals.size();
  const size_t skipping = skipping_.size();
  wgsl::Stmt* stmt = builder_.Statement(StmtKind::kIf, body_.Get((*node.block->terminator)[0]));
  nested_rests_ += nests ? 1 : 0;
  EmitArm(first == 0 ? stmt->body : stmt->other, at, edges[first].to, {at + 1, second, follow});
  EmitArm(first == 0 ? stmt->other : stmt->body, at, other.to, {second, join, follow});
  nested_rests_ -= nests ? 1 : 0;
  if (skipping_.size() != skipping || !FoldShortCircuit(body_, *stmt, first_new_local)) {
    wgsl::AppendIf(builder_, *body_.block, stmt);
  }
  return join;
}

// The cases share one clause, and a flag says whether control has entered the chain yet.
void FunctionEmitter::EmitFallthroughChain(Position from, const Expr* selector,
                                           std::span<const SwitchCase> chain, Position merge) {
  const Expr* entered = body_.Temporary(body_.types.Bool(), "entered");
  for (const SwitchCase& each : chain) phis_.AssignOnEdge(from, each.target);
  for (size_t i = 0; i + 1 < chain.size(); ++i) {
    EmitCaseTest(body_, entered, selector, chain, i);
    const size_t skipping = skipping_.size();
    body_.In(body_.Add(StmtKind::kIf, entered)->body, [&] {
      EmitRegion({chain[i].target, chain[i + 1].target, chain[i + 1].target});
    });
    skipping_.resize(skipping);
  }
  EmitRegion({chain.back().target, chain.back().end, merge});
}

cfg::Position FunctionEmitter::EmitSwitch(Position at, Region region) {
  const cfg::Node& node = graph_.nodes[at];
  const Position merge =
      node.merge != kNowhere && node.continue_target == kNowhere ? node.merge : at + 1;
  const Position follow = Natural(merge, region);
  const std::span<const cfg::Edge> edges = graph_.EdgesOf(at);
  if (std::all_of(edges.begin(), edges.end(),
                  [&](const cfg::Edge& edge) { return edge.to == edges[0].to; })) {
    // Compilers wrap code in such a switch only to break out of it.
    EmitArm(*body_.block, at, edges[0].to, {at + 1, merge, follow});
    return merge;
  }

  const SwitchCases cases(body_, graph_, at, merge);
  wgsl::Stmt* stmt = body_.Add(StmtKind::kSwitch, cases.selector);
  const Position outer_break = std::exchange(exits_.break_target, merge);
  std::vector<Position> escaping = std::exchange(escaping_, {});
  const size_t skipping = skipping_.size();
  for (std::span<const SwitchCase> rest = cases.cases; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() && rest[count].end != rest[count].target &&
           facts_[rest[count].target].last_source > at)
      ++count;
    const std::span<const SwitchCase> chain = rest.first(count);
    wgsl::Stmt* clause = stmt->body.Append(builder_.Statement(StmtKind::kCase));
    clause->selectors = SelectorsOf(builder_, chain);
    if (count == 1) {
      EmitArm(clause->body, at, chain[0].target, {chain[0].target, chain[0].end, merge});
    } else {
      body_.In(clause->body, [&] { EmitFallthroughChain(at, cases.selector, chain, merge); });
    }
    skipping_.resize(skipping);
    rest = rest.subspan(count);
  }
  exits_.break_target = outer_break;

  std::swap(escaping, escaping_);
  std::sort(escaping.begin(), escaping.end());
  escaping.erase(std::unique(escaping.begin(), escaping.end()), escaping.end());
  for (const Position to : escaping) {
    wgsl::Stmt* test = builder_.Statement(StmtKind::kIf, facts_[to].flag);
    body_.In(test->body, [&] { Jump(to, kNowhere); });
    wgsl::AppendIf(builder_, *body_.block, test);
  }
  return merge;
}

}  // namespace spv2wgsl::emit
