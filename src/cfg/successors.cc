#include "cfg/successors.h"

#include "absl/strings/str_cat.h"

namespace spv2wgsl::cfg {

absl::StatusOr<Successors> Successors::Read(const spirv::Module& module,
                                            const spirv::Function& function) {
  using spv::Op;
  Successors result;
  result.blocks_.reserve(function.blocks.size());
  result.targets_.reserve(function.blocks.size() * 2);
  absl::Status status;
  for (const spirv::Block& block : function.blocks) {
    const auto index_of = [&](Id label) {
      const uint32_t index = module.IndexOf(label);
      const bool known = index < function.blocks.size() && function.blocks[index].id == label;
      if (!known || index == 0) {
        status.Update(absl::InvalidArgumentError(
            absl::StrCat("block ", Describe(module, block.id), " targets ", Describe(module, label),
                         known ? ", but nothing may target the entry block"
                               : ", which is not a block of its function")));
      }
      return index;
    };
    const auto add = [&](Id label) { result.targets_.push_back(index_of(label)); };

    Entry entry;
    entry.first = static_cast<uint32_t>(result.targets_.size());
    const spirv::Instruction& branch = *block.terminator;
    if (branch.op == Op::OpBranch) {
      add(branch[0]);
    } else if (branch.op == Op::OpBranchConditional) {
      add(branch[1]);
      add(branch[2]);
    } else if (branch.op == Op::OpSwitch) {
      entry.is_switch = true;
      const uint32_t stride = module.TypeOf(branch[0])[0] > 32 ? 3 : 2;
      for (uint32_t i = 1; i < branch.size; i += stride) add(branch[i]);
    }
    entry.count = static_cast<uint32_t>(result.targets_.size()) - entry.first;
    if (block.merge != nullptr) {
      entry.merge = index_of((*block.merge)[0]);
      if (block.merge->op == Op::OpLoopMerge) entry.continue_target = index_of((*block.merge)[1]);
    }
    result.blocks_.push_back(entry);
  }
  if (!status.ok()) return status;
  return result;
}

}  // namespace spv2wgsl::cfg
