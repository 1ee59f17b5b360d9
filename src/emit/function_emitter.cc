#include "emit/function_emitter.h"

#include <algorithm>
#include <utility>

#include "emit/instructions.h"
#include "emit/short_circuit.h"
#include "wgsl/passes/passes.h"

namespace spv2wgsl::emit {
namespace {

using cfg::EdgeKind;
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
      flags_(graph.nodes.size()) {
  size_t instructions = 0;
  for (const cfg::Node& node : graph.nodes) instructions += node.block->body.size();
  body.function.locals.reserve(body.function.locals.size() + instructions);
}

void FunctionEmitter::Emit() {
  const auto count = static_cast<Position>(graph_.nodes.size());
  EmitRegion({0, count, count});
  if (body_.function.symbol->type != nullptr && wgsl::MayReachEnd(*body_.block)) body_.Return();
}

cfg::Position FunctionEmitter::Natural(Position position, Region region) const {
  const Position next = graph_.NextReachable(position);
  return next < region.end ? next : region.follow;
}

void FunctionEmitter::EmitRegion(Region region, bool is_loop) {
  wgsl::Block* const outer = body_.block;
  const size_t base = skipping_.size();
  size_t guarded = base;  // The flags that the open guard tests end here.
  frames_.push_back({region, outer, outer->last, is_loop});
  for (Position at = graph_.NextReachable(region.begin);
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
      const Expr* any = flags_[skipping_[base]];
      for (size_t i = base + 1; i < guarded; ++i)
        any = body_.Let(builder_.Or(any, flags_[skipping_[i]]));
      body_.block = &body_.Add(StmtKind::kIf, builder_.Not(any))->body;
    }
    const cfg::ConstructIndex heads = graph_.nodes[at].heads;
    const bool opens_loop =
        graph_.constructs[heads].kind == cfg::ConstructKind::kLoop && heads != loop_.construct;
    at = graph_.NextReachable(opens_loop ? EmitLoop(heads) : EmitBlock(at, region));
  }
  frames_.pop_back();
  body_.block = outer;
}

cfg::Position FunctionEmitter::EmitBlock(Position at, Region region) {
  const cfg::Node& node = graph_.nodes[at];
  const spirv::Block& block = *node.block;
  for (const Instruction& inst : block.body) {
    if (inst.op == Op::OpPhi) {
      phis_.Read(inst);
    } else if (!body_.env.Exhausted()) {
      EmitInstruction(body_, inst);
    }
  }
  body_.At(*block.terminator);
  const std::span<const cfg::Edge> edges = graph_.EdgesOf(at);
  switch (node.ending) {
    case cfg::Ending::kExit:
      EmitExit(*block.terminator, Natural(at + 1, region) == graph_.nodes.size());
      break;
    case cfg::Ending::kJump:
      Branch(at, edges[0], Natural(at + 1, region));
      break;
    case cfg::Ending::kFork: {
      const bool is_latch = edges[0].kind == EdgeKind::kBack || edges[1].kind == EdgeKind::kBack;
      if (!is_latch || !loop_.in_continuing) return EmitIf(at, region);
      EmitLatch(at);
      break;
    }
    case cfg::Ending::kSwitch:
      return EmitSwitch(node.heads, region);
  }
  return at + 1;
}

void FunctionEmitter::EmitExit(const Instruction& terminator, bool is_last) {
  if (terminator.op == Op::OpReturnValue)
    return body_.Return(body_.Get(As<spirv::Unary>(terminator).operand));
  if (terminator.op == Op::OpKill || terminator.op == Op::OpTerminateInvocation) {
    // `discard` lets the invocation run on, perhaps for ever, so every caller returns too.
    body_.Add(StmtKind::kDiscard);
    if (!body_.epilogue) body_.Assign(body_.ImplicitValue(Implicit::kKilled), builder_.Bool(true));
  } else if (terminator.op != Op::OpReturn && terminator.op != Op::OpUnreachable) {
    body_.env.Unsupported(Cat("the instruction ", spirv::NameOf(terminator.op)),
                          "use a vertex, fragment or compute shader");
  }
  if (!is_last || body_.function.symbol->type != nullptr) body_.Return();
}

const Expr* FunctionEmitter::FlagFor(const cfg::Edge& edge) {
  const Expr*& flag = flags_[edge.to];
  if (flag != nullptr) return flag;
  flag = body_.Temporary(body_.types.Bool(),
                         edge.kind == EdgeKind::kLoopBreak ? "leave_loop" : "skip");
  // It is cleared just before the construct that holds every branch to the target.
  const auto frame = std::find_if(frames_.rbegin(), frames_.rend() - 1, [&](const Frame& each) {
    return each.is_loop || (edge.to > each.region.begin && edge.to < each.region.end);
  });
  frame->block->InsertBefore(frame->before != nullptr ? frame->before->next : frame->block->first,
                             builder_.Assign(flag, builder_.Bool(false)));
  return flag;
}

FunctionEmitter::Way FunctionEmitter::WayOf(const cfg::Edge& edge) const {
  switch (edge.kind) {
    case EdgeKind::kBack:
      return Way::kRunOn;  // Its block is the last of the loop.
    case EdgeKind::kLoopContinue:
      return Way::kContinue;
    case EdgeKind::kLoopBreak:
      return edge.construct == breakable_ ? Way::kBreak : Way::kEscape;
    case EdgeKind::kSwitchBreak:
      // A switch with one case has no statement to break out of.
      return edge.construct == breakable_ ? Way::kBreak : Way::kSkip;
    case EdgeKind::kIfBreak:
    case EdgeKind::kFallthrough:
    case EdgeKind::kForward:
      break;
  }
  return Way::kSkip;
}

void FunctionEmitter::Branch(Position from, const cfg::Edge& edge, Position natural) {
  phis_.AssignOnEdge(from, edge.to);
  const Way way = edge.to == natural ? Way::kRunOn : WayOf(edge);
  if (way == Way::kEscape || way == Way::kSkip) body_.Assign(FlagFor(edge), builder_.Bool(true));
  Take(edge, way);
}

// The edge's flag is already set, if it needs one.
void FunctionEmitter::Take(const cfg::Edge& edge, Way way) {
  switch (way) {
    case Way::kRunOn:
      break;
    case Way::kContinue:
      body_.Add(StmtKind::kContinue);
      loop_.continued = true;
      break;
    case Way::kBreak:
      body_.Add(StmtKind::kBreak);
      loop_.broke |= edge.kind == EdgeKind::kLoopBreak;
      break;
    case Way::kEscape:
      body_.Add(StmtKind::kBreak);
      escape_ = &edge;
      break;
    case Way::kSkip:
      skipping_.push_back(edge.to);
      break;
  }
}

cfg::Position FunctionEmitter::EmitLoop(cfg::ConstructIndex index) {
  const cfg::Construct& construct = graph_.constructs[index];
  const cfg::Construct& continuing = graph_.ContinueOf(index);
  const Loop outer = std::exchange(loop_, {.construct = index});
  const cfg::ConstructIndex outer_breakable = std::exchange(breakable_, index);
  const size_t skipping = skipping_.size();
  const uint32_t returns = body_.returns;
  wgsl::Stmt* loop = body_.Add(StmtKind::kLoop);
  if (!construct.IsEmpty()) {
    body_.In(loop->body, [&] {
      EmitRegion({construct.begin, construct.end, continuing.begin}, true);
    });
    skipping_.resize(skipping);
  }
  // Without a `continue`, the continue construct is simply the end of the body.
  loop_.in_continuing = loop_.continued;
  const uint32_t depth = loop_.in_continuing ? 1 : 0;
  body_.continuing_depth += depth;
  body_.In(loop_.in_continuing ? loop->other : loop->body, [&] {
    EmitRegion({continuing.begin, continuing.end, construct.begin}, true);
  });
  body_.continuing_depth -= depth;
  skipping_.resize(skipping);

  wgsl::Block prologue;
  body_.In(prologue, [&] {
    // WGSL rejects a loop that has no way out.
    if (!loop_.broke && body_.returns == returns) body_.BreakIf(builder_.Bool(false));
    if (body_.owes_kill_test) body_.ReturnIfKilled();
  });
  const bool tested = !prologue.empty() && prologue.last->body.last->Is(StmtKind::kReturn);
  loop->body.SpliceBefore(loop->body.first, prologue);
  if (tested) body_.ReturnIfKilled();
  loop_ = outer;
  breakable_ = outer_breakable;
  return continuing.end;
}

// Assignments for both edges are made, since `break if` must come last. Nothing reads those of the
// edge that is not taken.
void FunctionEmitter::EmitLatch(Position at) {
  const std::span<const cfg::Edge> edges = graph_.EdgesOf(at);
  const Expr* condition =
      body_.Get(As<spirv::BranchConditional>(*graph_.nodes[at].block->terminator).condition);
  for (const cfg::Edge& edge : edges) phis_.AssignOnEdge(at, edge.to);
  body_.Add(StmtKind::kBreakIf,
            edges[0].kind == EdgeKind::kBack ? builder_.Not(condition) : condition);
  loop_.broke = true;
}

// It should if that saves the first arm a flag, and no guard ends inside the rest.
//
//   if a { X; skip = true; } if !skip { Y }    ->    if a { X } else { Y }
bool FunctionEmitter::ShouldNestRest(Position at, Region region) const {
  const cfg::Fork& fork = graph_.nodes[at].fork;
  return fork.bypass && fork.bypass->to == region.follow && WayOf(*fork.bypass) == Way::kSkip &&
         fork.join < region.end && nested_rests_ < kMaxNestedRests &&
         std::ranges::none_of(skipping_, [&](Position to) { return to > at && to < region.end; });
}

void FunctionEmitter::EmitArm(wgsl::Block& block, Position from, const cfg::Edge& edge,
                              Region arm) {
  body_.In(block, [&] {
    Branch(from, edge, Natural(arm.begin, arm));
    if (arm.begin < arm.end) EmitRegion(arm);
  });
}

cfg::Position FunctionEmitter::EmitIf(Position at, Region region) {
  const cfg::Node& node = graph_.nodes[at];
  const std::span<const cfg::Edge> edges = graph_.EdgesOf(at);
  const size_t first = node.fork.first_edge;
  const Position second = node.fork.second;
  const bool nests = ShouldNestRest(at, region);
  const Position join = nests ? region.end : node.fork.join;
  const Position follow = Natural(join, region);
  const size_t first_new_local = body_.function.locals.size();
  const size_t skipping = skipping_.size();
  wgsl::Stmt* stmt = builder_.Statement(
      StmtKind::kIf, body_.Get(As<spirv::BranchConditional>(*node.block->terminator).condition));
  nested_rests_ += nests ? 1 : 0;
  EmitArm(first == 0 ? stmt->body : stmt->other, at, edges[first], {at + 1, second, follow});
  EmitArm(first == 0 ? stmt->other : stmt->body, at, edges[1 - first], {second, join, follow});
  nested_rests_ -= nests ? 1 : 0;
  if (skipping_.size() != skipping || !FoldShortCircuit(body_, *stmt, first_new_local)) {
    wgsl::AppendIf(builder_, *body_.block, stmt);
  }
  return join;
}

// The cases share one clause, and a flag says whether control has entered the chain yet.
void FunctionEmitter::EmitFallthroughChain(const cfg::Construct& construct, const Expr* selector,
                                           std::span<const cfg::Case> chain,
                                           std::span<const SwitchCase> labels) {
  const Expr* entered = body_.Temporary(body_.types.Bool(), "entered");
  for (const cfg::Case& each : chain) phis_.AssignOnEdge(construct.begin, each.begin);
  for (size_t i = 0; i + 1 < chain.size(); ++i) {
    EmitCaseTest(body_, entered, selector, labels, i);
    const size_t skipping = skipping_.size();
    body_.In(body_.Add(StmtKind::kIf, entered)->body, [&] {
      EmitRegion({chain[i].begin, chain[i].end, chain[i + 1].begin});
    });
    skipping_.resize(skipping);
  }
  EmitRegion({chain.back().begin, chain.back().end, construct.end});
}

cfg::Position FunctionEmitter::EmitSwitch(cfg::ConstructIndex index, Region region) {
  const cfg::Construct& construct = graph_.constructs[index];
  const Position header = construct.begin;
  const Position merge = construct.end;
  const std::span<const cfg::Case> cases = graph_.CasesOf(construct);
  if (cases.size() == 1) {
    // Compilers wrap code in such a switch only to break out of it.
    EmitArm(*body_.block, header, graph_.EdgesOf(header)[0],
            {cases[0].begin, cases[0].end, Natural(merge, region)});
    return merge;
  }

  const SwitchCases choice(body_, graph_, construct);
  wgsl::Stmt* stmt = body_.Add(StmtKind::kSwitch, choice.selector);
  const cfg::ConstructIndex outer_breakable = std::exchange(breakable_, index);
  const cfg::Edge* const outer_escape = std::exchange(escape_, nullptr);
  const size_t skipping = skipping_.size();
  for (size_t done = 0; done < cases.size();) {
    const std::span<const cfg::Case> chain = cfg::FirstChain(cases.subspan(done));
    const auto labels = std::span(choice.cases).subspan(done, chain.size());
    wgsl::Stmt* clause = stmt->body.Append(builder_.Statement(StmtKind::kCase));
    clause->selectors = SelectorsOf(builder_, labels);
    if (chain.size() == 1) {
      EmitArm(clause->body, header, *labels[0].edge, {chain[0].begin, chain[0].end, merge});
    } else {
      body_.In(clause->body,
               [&] { EmitFallthroughChain(construct, choice.selector, chain, labels); });
    }
    skipping_.resize(skipping);
    done += chain.size();
  }
  breakable_ = outer_breakable;

  if (const cfg::Edge* escape = std::exchange(escape_, outer_escape)) {
    wgsl::Stmt* test = builder_.Statement(StmtKind::kIf, flags_[escape->to]);
    body_.In(test->body, [&] { Take(*escape, WayOf(*escape)); });
    wgsl::AppendIf(builder_, *body_.block, test);
  }
  return merge;
}

}  // namespace spv2wgsl::emit
