// Arranges a flow graph as nested ifs, switches and loops.
//
// A vertex is placed once all its forward edges have been met, in the innermost open statement list
// that holds them all. Taking an edge means falling out of constructs until its target comes, or
// breaking if it leaves the loop. Where control that is bound elsewhere passes the same spot, the
// target gets a flag, which its edges set:
//
//   A: if (a) goto X;          A; run_x = a;
//   B: if (!b) goto Y;         if (!a) { B; run_x = b; }
//   X: ...                     if (run_x) { X }
//   Y: ...                     Y
//
// Each vertex is placed once and has at most one flag and one test, and each edge has at most one
// store, so the plan is linear in the graph. When all that leaves a construct is bound for one
// vertex, its flag is set after the construct, where control is as uniform as it was before it.
#ifndef SPV2WGSL_LEGALIZE_STRUCTURIZE_PLAN_H_
#define SPV2WGSL_LEGALIZE_STRUCTURIZE_PLAN_H_

#include <cstdint>
#include <vector>

#include "legalize/structurize/flow.h"

namespace spv2wgsl::legalize::structurize {

struct FlagStore {
  // A condition is that of the branch of the step's vertex.
  enum class Value : uint8_t { kFalse, kTrue, kCondition, kNotCondition };

  uint32_t flag;
  Value value;
};

// One block of the structured function: a vertex's code, then stores, then a way out.
struct Step {
  enum class Exit : uint8_t {
    kUnreachable,
    kBranch,
    kOwn,   // The vertex's own terminator, with a target for each of its successors.
    kTest,  // To the first target if `flag` is set, else to the second.
  };

  uint32_t vertex = kNone;
  std::vector<FlagStore> stores;
  Exit exit = Exit::kUnreachable;
  uint32_t flag = kNone;
  cfg::Neighbours targets;
  uint32_t merge = kNone;
  uint32_t continue_target = kNone;
};

struct Plan {
  std::vector<Step> steps;
  std::vector<uint32_t> order;  // The steps in use, each after its dominators. Step 0 is the entry.
  std::vector<uint32_t> flags;  // For each flag, the vertex it leads to; kNone for a back edge.
};

// Adds to `flow` the vertices that irreducible loops need.
Plan MakePlan(Flow& flow);

// Removes the arms that do nothing, or that only set a flag. `MakePlan` ends with this.
void RemoveEmptyArms(const Flow& flow, Plan& plan);

}  // namespace spv2wgsl::legalize::structurize

#endif  // SPV2WGSL_LEGALIZE_STRUCTURIZE_PLAN_H_
