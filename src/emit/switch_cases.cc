#include "emit/switch_cases.h"

#include "absl/container/flat_hash_set.h"

namespace spv2wgsl::emit {
namespace {

using wgsl::StmtKind;

constexpr size_t kMaxComparisons = 4;

}  // namespace

SwitchCases::SwitchCases(Body& body, const cfg::Graph& graph, const cfg::Construct& construct)
    : cases(construct.case_count) {
  wgsl::Builder& builder = body.builder;
  const Instruction& inst = *graph.nodes[construct.begin].block->terminator;
  const std::span<const cfg::Edge> edges = graph.EdgesOf(construct.begin);
  const auto choice = As<spirv::Switch>(inst);
  selector = body.Let(body.Get(choice.selector));

  const auto case_of = [&](const cfg::Edge& edge) -> SwitchCase& {
    SwitchCase& found = cases[graph.nodes[edge.to].case_index - construct.first_case];
    found.edge = &edge;
    return found;
  };
  case_of(edges[0]).is_default = true;
  absl::flat_hash_set<uint32_t> seen;
  for (uint32_t i = 1; i < edges.size(); ++i) {
    const auto value = static_cast<uint32_t>(choice.Literal(i - 1, 32));
    if (!seen.insert(value).second) body.env.Invalid("a switch has two cases for one value");
    case_of(edges[i]).literals.push_back(builder.Literal(selector->type->Scalar(), value));
  }
}

wgsl::Exprs SelectorsOf(wgsl::Builder& builder, std::span<const SwitchCase> cases) {
  ExprList selectors;
  for (const SwitchCase& each : cases) {
    selectors.insert(selectors.end(), each.literals.begin(), each.literals.end());
    if (each.is_default) selectors.push_back(nullptr);
  }
  return builder.arena().Copy<const Expr*>(selectors);
}

void EmitCaseTest(Body& body, const Expr* entered, const Expr* selector,
                  std::span<const SwitchCase> chain, size_t index) {
  wgsl::Builder& builder = body.builder;
  // The default is chosen by whatever no later case claims.
  const bool is_default = chain[index].is_default;
  const wgsl::Exprs literals =
      SelectorsOf(builder, is_default ? chain.subspan(index + 1) : chain.subspan(index, 1));
  if (literals.size() <= kMaxComparisons) {
    const Expr* test = is_default || index == 0 ? nullptr : entered;
    for (const Expr* literal : literals) {
      const Expr* next =
          builder.Binary(is_default ? wgsl::Op::kNotEqual : wgsl::Op::kEqual, selector, literal);
      test = test == nullptr
                 ? next
                 : builder.Binary(is_default ? wgsl::Op::kLogicalAnd : wgsl::Op::kLogicalOr, test,
                                  next);
    }
    return body.Assign(entered, test);
  }
  if (is_default || index == 0) body.Assign(entered, builder.Bool(is_default));
  wgsl::Stmt* test = body.Add(StmtKind::kSwitch, selector);
  wgsl::Stmt* listed = test->body.Append(builder.Statement(StmtKind::kCase));
  listed->selectors = literals;
  listed->body.Append(builder.Assign(entered, builder.Bool(!is_default)));
  test->body.Append(builder.Statement(StmtKind::kCase))->selectors =
      builder.arena().NewArray<const Expr*>(1);
}

}  // namespace spv2wgsl::emit
