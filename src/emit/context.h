// What the functions of one module share while they are emitted.
#ifndef SPV2WGSL_EMIT_CONTEXT_H_
#define SPV2WGSL_EMIT_CONTEXT_H_

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/graph.h"
#include "interface/environment.h"
#include "interface/float_controls.h"
#include "interface/memory_order.h"
#include "interface/reflection.h"
#include "interface/resources.h"
#include "interface/specialization.h"
#include "interface/type_table.h"
#include "interface/usage.h"

namespace spv2wgsl::emit {

using interface::Numeric;
using spirv::Instruction;
using wgsl::Expr;
using wgsl::ExprList;
using wgsl::Type;
using wgsl::TypeKind;

// WGSL cannot store a pointer or a handle, so one is kept as a root and a path, and written out
// again at each use. The indices are SSA values, which are the same there.
struct Pointer {
  Id type = 0;                                    // What the root holds.
  Id variable = 0;                                // The root, if it is at module scope,
  const Expr* local = nullptr;                    // or in a function,
  const interface::Resource* resource = nullptr;  // or a descriptor.
  wgsl::Exprs indices;
};

// What an id stands for.
struct Value {
  const Expr* expr = nullptr;
  const Pointer* pointer = nullptr;  // Also the variable that a handle was loaded from.
  const Pointer* sampler = nullptr;  // Of a sampled image.
};

// One WGSL function. A SPIR-V function has one for each way its pointers and handles are passed.
struct Instance {
  uint32_t source = 0;  // The index of the SPIR-V function.
  uint32_t view = 0;
  wgsl::Function* function = nullptr;
  std::vector<Value> arguments;
  std::vector<const Expr*> inputs;  // For `FunctionUsage::passed_inputs`.
};

// State that WGSL keeps implicit or lacks, and that callees reach through a private variable.
enum class Implicit : uint8_t { kPosition, kLane, kSubgroupSize, kCoverage, kKilled, kDemoted };

struct Context {
  Context(interface::Environment& environment, std::span<const cfg::Graph> all_graphs)
      : env(environment),
        graphs(all_graphs),
        usage(env, graphs),
        specialization(env, usage),
        types(env, usage, specialization),
        floats(env, usage),
        order(env, usage, graphs),
        values(env.module.bound() + 1) {}

  interface::Environment& env;
  std::span<const cfg::Graph> graphs;
  interface::Usage usage;
  interface::Specialization specialization;
  interface::TypeTable types;
  interface::FloatControls floats;
  interface::MemoryOrder order;
  interface::Resources* resources = nullptr;

  std::vector<Value> values;  // By id. Those of a function are cleared after it.
  bool has_resource_arrays = false;

  struct Variable {
    const Expr* reference = nullptr;
    const interface::Layout* layout = nullptr;
    const Expr* late_initializer = nullptr;  // One that each entry point must assign.
  };
  absl::flat_hash_map<std::pair<Id, uint32_t>, Variable> variables;  // By id and member.
  const Expr* implicit[6] = {};

  // How an input is interpolated, and what gives its value elsewhere in the pixel.
  struct Interpolant {
    std::string_view mode;  // The arguments of `@interpolate`.
    std::array<const Expr*, 2> slopes = {};
  };
  absl::flat_hash_map<std::pair<Id, uint32_t>, Interpolant> interpolants;  // By id and member.
  const Expr* w_slope = nullptr;

  std::deque<Instance> instances;
  absl::flat_hash_map<std::vector<uintptr_t>, Instance*> instance_by_key;
  std::vector<interface::OverrideRecord> overrides;
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_CONTEXT_H_
