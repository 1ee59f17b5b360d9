// Gives each edge its kind, from where its two ends lie among the constructs. An edge that fits no
// kind breaks one of the rules of structured control flow (SPIR-V 2.11).
#ifndef SPV2WGSL_CFG_EDGES_H_
#define SPV2WGSL_CFG_EDGES_H_

#include "absl/status/status.h"
#include "cfg/graph.h"

namespace spv2wgsl::cfg {

// Sets each edge's `kind` and `construct`, each node's `reachable` and each case's `falls_through`,
// in a graph whose constructs are known. An error has the code kFailedPrecondition.
absl::Status ClassifyEdges(const spirv::Module& module, Graph& graph);

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_EDGES_H_
