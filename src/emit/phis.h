// Phis, as state variables.
//
// Each edge assigns the variables of its target, and the target copies them into values before it
// does anything else. An edge's sources are such values, never the variables, so its assignments
// act as one parallel copy in any order.
#ifndef SPV2WGSL_EMIT_PHIS_H_
#define SPV2WGSL_EMIT_PHIS_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/graph.h"
#include "emit/body.h"

namespace spv2wgsl::emit {

class Phis {
 public:
  Phis(Body& body, const cfg::Graph& graph);

  void Read(const Instruction& phi);
  void AssignOnEdge(cfg::Position from, cfg::Position to);

 private:
  struct Copy {
    cfg::Position from;
    cfg::Position to;
    bool counts;  // It steps a counter, which goes last so that it can head a `for`.
    const Instruction* phi;
    Id value;
  };

  const Expr* StateOf(const Instruction& phi);
  void AssignPointer(const Instruction& phi, const Pointer& source);

  Body& body_;
  std::vector<Copy> copies_;  // Sorted by edge.
  absl::flat_hash_map<Id, const Expr*> states_;
  absl::flat_hash_map<Id, Pointer> pointer_states_;  // Their indices are the variables.
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_PHIS_H_
