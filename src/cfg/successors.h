// A function's branches and merge declarations, with blocks as indices into `Function::blocks`.
#ifndef SPV2WGSL_CFG_SUCCESSORS_H_
#define SPV2WGSL_CFG_SUCCESSORS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "spirv/module.h"

namespace spv2wgsl::cfg {

class Successors {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  // Fails if a target is not a block of this function, or is its entry block.
  static absl::StatusOr<Successors> Read(const spirv::Module& module,
                                         const spirv::Function& function);

  uint32_t size() const { return static_cast<uint32_t>(blocks_.size()); }
  size_t edge_count() const { return targets_.size(); }

  // In operand order, repeats included: (true, false) or (default, cases...).
  std::span<const uint32_t> Of(uint32_t block) const {
    return std::span(targets_).subspan(blocks_[block].first, blocks_[block].count);
  }
  uint32_t MergeOf(uint32_t block) const { return blocks_[block].merge; }
  uint32_t ContinueTargetOf(uint32_t block) const { return blocks_[block].continue_target; }
  bool IsSwitch(uint32_t block) const { return blocks_[block].is_switch; }

 private:
  struct Entry {
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t merge = kNone;
    uint32_t continue_target = kNone;
    bool is_switch = false;
  };

  std::vector<Entry> blocks_;
  std::vector<uint32_t> targets_;
};

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_SUCCESSORS_H_
