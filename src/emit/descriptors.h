// The plan's bindings as declarations, and which of them a pointer or a handle leads to.
//
// WGSL cannot index resources. So an instruction that reaches one through a run-time index is
// written once for each element:
//
//   texture(t[i], uv)    ->    switch i {
//                                case 0: { x = sample(t_0); }
//                                default: { x = sample(t_1); }
//                              }
#ifndef SPV2WGSL_EMIT_DESCRIPTORS_H_
#define SPV2WGSL_EMIT_DESCRIPTORS_H_

#include <cstdint>

#include "emit/body.h"
#include "emit/instructions.h"

namespace spv2wgsl::emit {

// Fills `bindings` and `resources`.
void DeclareBindings(Context& context);

// Null if `variable` is not a resource.
const Resource* FindResource(const Context& context, Id variable, uint32_t view);

// An index into an array of resources that is known only at run time.
struct OpenIndex {
  const Expr* index = nullptr;
  uint32_t count = 0;
};

struct DescriptorChoice {
  const Descriptor* descriptor = nullptr;  // Null if the pointer is to a whole array.
  uint32_t indices_used = 0;
  OpenIndex open;  // The first one that `Body::chosen_elements` does not settle; taken as 0.
};

// `pointer.resource` must be set.
DescriptorChoice ChooseDescriptor(Body& body, const Pointer& pointer);

// Calls `emit` once, or once in each clause of a switch.
void EmitForEachElement(Body& body, const Instruction& inst, Handler emit);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_DESCRIPTORS_H_
