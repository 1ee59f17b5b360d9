// Gives each WGSL resource its (group, binding).
//
// A declared resource keeps its slot, or goes where an option says. One that the translator adds
// asks for a slot that depends only on it and the options, so that stages translated apart agree.
// If it cannot have that slot, it is moved. A stage does not see what its partner moves, so vertex
// and fragment shaders move theirs to ranges that do not meet.
#ifndef SPV2WGSL_INTERFACE_SLOTS_H_
#define SPV2WGSL_INTERFACE_SLOTS_H_

#include <cstdint>
#include <span>

#include "interface/environment.h"
#include "interface/resources.h"

namespace spv2wgsl::interface {

// The settings for the resource at `slot`, or null.
const ResourceOptions* OptionsFor(const Options& options, Slot slot);

// Call it when every function has its code, since what no entry point reaches gets no slot.
// `reserved` holds the slots of the resources that the module declares and does not use.
void AssignSlots(Environment& env, std::span<Binding> bindings, std::span<const Slot> reserved);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_SLOTS_H_
