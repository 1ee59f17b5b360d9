// The bindings that stand for a module's descriptors.
//
//   sampler2D t[2]                       ->    t_0, t_0_sampler, t_1, t_1_sampler
//   buffer { uint8_t bytes[]; }          ->    array<u32>
//
// An array of resources becomes one binding for each element, and a combined image sampler becomes
// two. A buffer that no WGSL type can describe (8 or 16-bit members, tight packing in a uniform
// buffer, several views of one binding) becomes an array of words.
//
// These are choices of the plan, and not passes. Most modules have a combined image sampler or push
// constants, and a pass would copy each of them whole. The rest must be in the plan in any case,
// since reflection reports the declared descriptor and members behind each binding.
#ifndef SPV2WGSL_INTERFACE_RESOURCES_H_
#define SPV2WGSL_INTERFACE_RESOURCES_H_

#include <string_view>

#include "interface/plan.h"

namespace spv2wgsl::interface {

// The plan must have its entry points, which get their twins and views.
void PlanResources(Environment& env, const Usage& usage, TypeTable& types, Plan& plan);

// Adds the buffer of base vertex, base instance, draw index and view index, if `entry` reads one.
void PlanDrawParameters(Environment& env, const Entry& entry, Plan& plan);

// The member of that buffer that holds a built-in, if any does.
std::optional<uint32_t> DrawParameterOf(spv::BuiltIn builtin);

// The name of a resource in the source; a nameless block goes by its type's.
std::string_view SourceName(const spirv::Module& module, Id variable);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_RESOURCES_H_
