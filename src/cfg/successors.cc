#include "cfg/successors.h"

#include "absl/strings/str_cat.h"
#include "spirv/views.h"

namespace spv2wgsl::cfg {

absl::StatusOr<Successors> Successors::Read(const spirv::Module& module,
                                            const spirv::Function& function) {
  using spirv::As;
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
      add(As<spirv::Branch>(branch).target);
    } else if (branch.op == Op::OpBranchConditional) {
      add(As<spirv::BranchConditional>(branch).if_true);
      add(As<spirv::BranchConditional>(branch).if_false);
    } else if (branch.op == Op::OpSwitch) {
      entry.is_switch = true;
      const auto choice = As<spirv::Switch>(branch);
      const uint32_t bits = As<spirv::TypeNumber>(module.TypeOf(choice.selector)).width;
      add(choice.default_target);
      for (uint32_t i = 0; i < choice.Count(bits); ++i) add(choice.Label(i, bits));
    }
    entry.count = static_cast<uint32_t>(result.targets_.size()) - entry.first;
    if (block.merge != nullptr) {
      const auto merge = As<spirv::Merge>(*block.merge);
      entry.merge = index_of(merge.merge);
      if (block.merge->op == Op::OpLoopMerge)
        entry.continue_target = index_of(merge.continue_target);
    }
    result.blocks_.push_back(entry);
  }
  if (!status.ok()) return status;
  return result;
}

}  // namespace spv2wgsl::cfg
