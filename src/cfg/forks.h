// Finds the arms of each two-way branch: the blocks that only one of its edges leads to.
//
// An if construct is not always two arms. They may meet before the merge block, or the first may
// run into the second. What both can reach is in neither arm, and follows them:
//
//   0: a -> b, c   (merge e)
//   1: b -> d                   arms [1, 2) and [2, 3), which join at 3
//   2: c -> d, e
//   3: d -> e
//
// A branch that heads no if has two empty arms.
#ifndef SPV2WGSL_CFG_FORKS_H_
#define SPV2WGSL_CFG_FORKS_H_

#include "cfg/graph.h"

namespace spv2wgsl::cfg {

// Sets `fork` on each reachable node that ends in one, in a graph whose edges are classified. It
// takes linear time, since the depth of nesting has not been limited yet.
void FindArms(Graph& graph);

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_FORKS_H_
