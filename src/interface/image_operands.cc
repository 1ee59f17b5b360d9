#include "interface/image_operands.h"

#include <utility>

#include "interface/usage.h"

namespace spv2wgsl::interface {

ImageOperands::ImageOperands(const spirv::Instruction& inst) {
  using Mask = spv::ImageOperandsMask;
  const bool has_third = IsComparison(inst.op) || inst.op == spv::Op::OpImageGather ||
                         inst.op == spv::Op::OpImageWrite;
  uint32_t next = has_third ? 3 : 2;
  const uint32_t mask = inst[next++];
  const std::pair<Mask, Id*> order[] = {{Mask::Bias, &bias},
                                        {Mask::Lod, &lod},
                                        {Mask::Grad, &dx},
                                        {Mask::Grad, &dy},
                                        {Mask::ConstOffset, &offset},
                                        {Mask::Offset, &offset},
                                        {Mask::ConstOffsets, &offsets},
                                        {Mask::Sample, &sample},
                                        {Mask::MinLod, &min_lod},
                                        {Mask::MakeTexelAvailable, &visibility},
                                        {Mask::MakeTexelVisible, &visibility},
                                        {Mask::Offsets, &offsets}};
  for (const auto& [bit, operand] : order) {
    if ((mask & static_cast<uint32_t>(bit)) != 0) *operand = inst[next++];
  }
  is_volatile = (mask & static_cast<uint32_t>(Mask::VolatileTexel)) != 0;
}

}  // namespace spv2wgsl::interface
