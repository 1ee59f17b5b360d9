// Finds the loops of a flow graph, and makes it reducible.
//
// A loop is a strongly connected component, and its inner loops are the components that remain
// without the edges to its header. One with several entries gets a dispatch vertex as its header:
// each edge to an entry sets a selector and goes there instead.
#ifndef SPV2WGSL_LEGALIZE_STRUCTURIZE_LOOPS_H_
#define SPV2WGSL_LEGALIZE_STRUCTURIZE_LOOPS_H_

#include <cstdint>
#include <vector>

#include "cfg/dominators.h"
#include "legalize/structurize/flow.h"

namespace spv2wgsl::legalize::structurize {

// The loops inside one this deep become cases of its dispatch, so that WGSL can nest the result.
inline constexpr uint32_t kMaxLoopDepth = 20;

struct Loop {
  uint32_t header = kNone;
  uint32_t parent = 0;
  uint32_t depth = 0;
  uint32_t size = 0;  // In vertices, with those of inner loops.
  bool convergent = false;
};

struct Forest {
  bool IsHeader(uint32_t vertex) const { return loops[loop_of[vertex]].header == vertex; }

  std::vector<Loop> loops;        // The first stands for the function.
  std::vector<uint32_t> loop_of;  // By vertex: the innermost.
};

Forest FindLoops(Flow& flow);

// Counts as part of a loop the short stretches of code that only one of its exits leads to, so that
// `if (c) { ...; break; }` and `if (c) { ...; return; }` need no flag.
void AbsorbExits(const Flow& flow, const cfg::Dominators& dominators, Forest& forest);

}  // namespace spv2wgsl::legalize::structurize

#endif  // SPV2WGSL_LEGALIZE_STRUCTURIZE_LOOPS_H_
