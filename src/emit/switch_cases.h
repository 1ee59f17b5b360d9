// The selector of an OpSwitch, and the values of it that choose each case.
#ifndef SPV2WGSL_EMIT_SWITCH_CASES_H_
#define SPV2WGSL_EMIT_SWITCH_CASES_H_

#include <span>
#include <vector>

#include "cfg/graph.h"
#include "emit/body.h"

namespace spv2wgsl::emit {

struct SwitchCase {
  const cfg::Edge* edge = nullptr;  // One of those that lead to it.
  bool is_default = false;
  absl::InlinedVector<const Expr*, 2> literals;
};

struct SwitchCases {
  SwitchCases(Body& body, const cfg::Graph& graph, const cfg::Construct& construct);

  const Expr* selector;
  std::vector<SwitchCase> cases;  // One for each of `Graph::CasesOf(construct)`.
};

// The selectors of one clause for all of `cases`.
wgsl::Exprs SelectorsOf(wgsl::Builder& builder, std::span<const SwitchCase> cases);

// Sets `entered` if the selector chose case `index` of a chain of cases that fall through, or an
// earlier one. It is called for each case in turn.
void EmitCaseTest(Body& body, const Expr* entered, const Expr* selector,
                  std::span<const SwitchCase> chain, size_t index);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_SWITCH_CASES_H_
