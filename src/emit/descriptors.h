// Which declaration a pointer into an array of resources leads to.
#ifndef SPV2WGSL_EMIT_DESCRIPTORS_H_
#define SPV2WGSL_EMIT_DESCRIPTORS_H_

#include <cstdint>

#include "emit/body.h"

namespace spv2wgsl::emit {

// An index into an array of resources that is known only at run time.
struct OpenIndex {
  const Expr* index = nullptr;
  uint32_t count = 0;
};

struct DescriptorChoice {
  const interface::Descriptor* descriptor = nullptr;  // Null if the pointer is to a whole array.
  uint32_t indices_used = 0;
  OpenIndex open;  // The first one that `Body::chosen_elements` does not settle; taken as 0.
};

// `pointer.resource` must be set.
DescriptorChoice ChooseDescriptor(Body& body, const Pointer& pointer);

// An open index among the operands through which `inst` reaches a buffer or an image.
OpenIndex FindOpenIndex(Body& body, const Instruction& inst);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_DESCRIPTORS_H_
