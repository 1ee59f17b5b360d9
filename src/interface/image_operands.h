// The optional operands of an image instruction.
#ifndef SPV2WGSL_INTERFACE_IMAGE_OPERANDS_H_
#define SPV2WGSL_INTERFACE_IMAGE_OPERANDS_H_

#include "spirv/module.h"

namespace spv2wgsl::interface {

// Ids, or 0 where absent.
struct ImageOperands {
  explicit ImageOperands(const spirv::Instruction& inst);

  Id bias = 0;
  Id lod = 0;
  Id dx = 0;
  Id dy = 0;
  Id offset = 0;
  Id offsets = 0;
  Id sample = 0;
  Id min_lod = 0;
  Id visibility = 0;  // The scope of MakeTexelAvailable or MakeTexelVisible.
  bool is_volatile = false;
};

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_IMAGE_OPERANDS_H_
