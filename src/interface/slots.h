// Gives each WGSL resource its (group, binding).
//
// A declared resource keeps its slot, or goes where an option says. One that the translator adds
// asks for a slot that depends only on it and the options, so that stages translated apart agree.
// If it cannot have that slot, it is moved. A stage does not see what its partner moves, so vertex
// and fragment shaders move theirs to ranges that do not meet.
#ifndef SPV2WGSL_INTERFACE_SLOTS_H_
#define SPV2WGSL_INTERFACE_SLOTS_H_

#include "interface/environment.h"
#include "interface/plan.h"

namespace spv2wgsl::interface {

// The settings for the resource at `slot`, or null.
const ResourceOptions* OptionsFor(const Options& options, Slot slot);

// Gives each binding the slot that it asks for, and notes whether any is contested.
void PlanSlots(const Options& options, Plan& plan);

// Moves or refuses what is contested. Call it once the plan knows what is in use, since what no
// entry point reaches needs no slot.
void SettleSlots(Environment& env, Plan& plan);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_SLOTS_H_
