// Builds the WGSL tree for a planned module: its entry points, and all that they reach.
#ifndef SPV2WGSL_EMIT_MODULE_EMITTER_H_
#define SPV2WGSL_EMIT_MODULE_EMITTER_H_

#include <span>

#include "cfg/graph.h"
#include "interface/planner.h"
#include "legalize/notes.h"
#include "wgsl/builder.h"

namespace spv2wgsl::emit {

// What the tree has for each part of the plan, at the same index.
struct Declarations {
  std::span<wgsl::Function*> entries;
  std::span<wgsl::Symbol*> bindings;
};

// Problems go to the diagnostics. After an error the tree must not be used.
Declarations EmitModule(interface::Interface& interface, std::span<const cfg::Graph> graphs,
                        const legalize::Notes& notes, wgsl::Builder& builder);

// Puts the plan's slots on the declarations.
void ApplySlots(const interface::Plan& plan, const Declarations& declarations);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_MODULE_EMITTER_H_
