// What the functions of one module share while they are emitted.
#ifndef SPV2WGSL_EMIT_CONTEXT_H_
#define SPV2WGSL_EMIT_CONTEXT_H_

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/graph.h"
#include "emit/float_controls.h"
#include "emit/memory_order.h"
#include "interface/planner.h"
#include "legalize/notes.h"
#include "wgsl/builder.h"

namespace spv2wgsl::emit {

using spirv::As;
using spirv::Instruction;
using spirv::Numeric;
using wgsl::Expr;
using wgsl::ExprList;
using wgsl::Type;
using wgsl::TypeKind;
namespace fn = wgsl::fn;

// What stands for one descriptor: the plan's bindings, or a function's parameters. Those that it
// lacks are null.
struct Descriptor {
  const Expr* main = nullptr;  // The buffer or the texture.
  const Expr* sampler = nullptr;
  const Expr* comparison_sampler = nullptr;
};

struct Resource {
  const interface::Resource* plan = nullptr;
  std::span<const Descriptor> descriptors;
};

// WGSL cannot store a pointer or a handle, so one is kept as a root and a path, and written out
// again at each use. The indices are SSA values, which are the same there.
struct Pointer {
  Id type = 0;                         // What the root holds.
  Id variable = 0;                     // The root, if it is at module scope,
  const Expr* local = nullptr;         // or in a function,
  const Resource* resource = nullptr;  // or a descriptor.
  wgsl::Exprs indices;
};

// What an id stands for.
struct Value {
  const Expr* expr = nullptr;
  const Pointer* pointer = nullptr;  // Also the variable that a handle was loaded from.
  const Pointer* sampler = nullptr;  // Of a sampled image.
};

// All about a call that its callee's code depends on. Calls of one shape share an instance.
struct CallShape {
  // How one pointer or handle is passed.
  struct Route {
    Id variable = 0;                           // At module scope, which the callee names itself.
    Id type = 0;                               // What the root holds.
    const ResourceOptions* options = nullptr;  // Of a descriptor.
    bool has_sampler_apart = false;            // The next route is then the sampler's.
    std::optional<size_t> address;             // Which of the call's distinct locals it leads into.
    std::vector<std::optional<uint32_t>> path;  // The literal indices. The others are passed.

    bool operator==(const Route&) const = default;
  };

  uint32_t function = 0;
  uint32_t view = 0;
  absl::InlinedVector<const Type*, 8> parameters;  // Null for each part that a descriptor lacks.
  std::vector<Route> routes;

  bool operator==(const CallShape&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const CallShape& shape) {
    for (const Route& route : shape.routes)
      hash = Hash::combine(std::move(hash), route.variable, route.path);
    return Hash::combine(std::move(hash), shape.function, shape.parameters);
  }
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
  Context(interface::Interface& interface, wgsl::Builder& tree,
          std::span<const cfg::Graph> all_graphs, const legalize::Notes& all_notes)
      : env(interface.env),
        usage(interface.usage),
        specialization(interface.specialization),
        types(interface.types),
        plan(interface.plan),
        builder(tree),
        graphs(all_graphs),
        notes(all_notes),
        floats(env, usage),
        order(env, usage, graphs),
        values(env.module.bound() + 1) {}

  interface::Environment& env;
  const interface::Usage& usage;
  const interface::Specialization& specialization;
  interface::TypeTable& types;
  const interface::Plan& plan;
  wgsl::Builder& builder;
  std::span<const cfg::Graph> graphs;
  const legalize::Notes& notes;
  FloatControls floats;
  MemoryOrder order;

  std::span<wgsl::Symbol*> bindings;  // For each of the plan's.
  std::span<Resource> resources;      // Likewise.
  bool has_twins = false;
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
    target::Interpolation mode;
    std::array<const Expr*, 2> slopes = {};
  };
  absl::flat_hash_map<std::pair<Id, uint32_t>, Interpolant> interpolants;  // By id and member.
  const Expr* w_slope = nullptr;

  std::deque<Instance> instances;
  absl::flat_hash_map<CallShape, Instance*> instance_by_shape;
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_CONTEXT_H_
