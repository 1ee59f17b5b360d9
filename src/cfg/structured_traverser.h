// Puts a function's blocks in the order in which they are emitted.
//
// A post-order walk from the entry block visits a header's merge block first, then a loop's
// continue target, then the successors from last to first. Reversed, that puts every construct's
// blocks between its header and its merge. Merge blocks and continue targets that nothing branches
// to are in the order; other dead blocks are not.
//
// A switch's cases keep their operand order with the default last, except that a case directly
// follows the one that falls through to it.
#ifndef SPV2WGSL_CFG_STRUCTURED_TRAVERSER_H_
#define SPV2WGSL_CFG_STRUCTURED_TRAVERSER_H_

#include <cstdint>
#include <vector>

#include "cfg/successors.h"

namespace spv2wgsl::cfg {

class StructuredTraverser {
 public:
  explicit StructuredTraverser(const Successors& successors) : successors_(successors) {}

  // The indices of the blocks, in structured order.
  std::vector<uint32_t> Order();

 private:
  struct Case {
    uint32_t header = Successors::kNone;  // Set on the first block of a case.
    uint32_t falls_to = Successors::kNone;
    bool fallen_into = false;
    bool listed = false;
  };

  std::vector<uint32_t> Walk();
  void PushSuccessors(uint32_t block);
  bool FindFallthroughs(const std::vector<uint32_t>& order);

  const Successors& successors_;
  std::vector<uint32_t> stack_;
  std::vector<Case> cases_;  // By block; empty until fallthroughs have been looked for.
};

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_STRUCTURED_TRAVERSER_H_
