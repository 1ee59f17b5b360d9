// Finds the constructs of a graph whose nodes are in order, as nested intervals of positions.
//
// An if or a switch is [header, merge). A loop is [header, continue target), and its continue
// construct, which is its sibling and follows it in `Graph::constructs`, is [continue target,
// merge). A loop whose header is its own continue target has an empty loop construct. A case runs
// from one target of its switch to the next.
#ifndef SPV2WGSL_CFG_CONSTRUCTS_H_
#define SPV2WGSL_CFG_CONSTRUCTS_H_

#include "absl/status/status.h"
#include "cfg/graph.h"

namespace spv2wgsl::cfg {

// Fills `constructs`, `cases`, `depth`, and each node's `construct`, `heads` and `case_index`.
// Errors are as for `Analyze`.
absl::Status FindConstructs(const spirv::Module& module, Graph& graph);

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_CONSTRUCTS_H_
