// What a host sees of a translation, as plain data: bindings, inputs and outputs, and overrides,
// each with its final name and type. It is made from the SPIR-V and the options before any WGSL
// exists. The emitter declares what it says, and reflection describes it.
//
// One thing is known only later: how much of it is left once dead code is gone. The fields under
// "In use" hold that, and `emit::NoteUses` fills them.
#ifndef SPV2WGSL_INTERFACE_PLAN_H_
#define SPV2WGSL_INTERFACE_PLAN_H_

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "interface/type_table.h"
#include "interface/usage.h"
#include "target/stages.h"

namespace spv2wgsl::interface {

// ---- Resources. resources.h says how descriptors become bindings.

enum class BindingKind : uint8_t { kBuffer, kTexture, kSampler };

enum class Space : uint8_t { kStorage, kReadOnlyStorage, kUniform, kImmediate, kHandle };

enum class Role : uint8_t {
  kDeclared,
  kSplitSampler,
  kArrayElement,
  kComparisonSampler,  // Of a sampler that is also used without comparison.
  kAlias,              // A second texture type on one binding.
  kPushConstants,
  kDrawParameters,
  kInputAttachment,
  kTexelBuffer,
};

// The bindings for one descriptor, as indices into `Plan::bindings`.
struct Descriptor {
  std::optional<uint32_t> main;  // The buffer or the texture.
  std::optional<uint32_t> sampler;
  std::optional<uint32_t> comparison_sampler;
};

// One variable of the module, or several that share their bindings.
struct Resource {
  uint32_t index = 0;  // In `Plan::resources`.
  BindingKind kind = BindingKind::kBuffer;
  Id type = 0;  // Of one descriptor.
  Uses use = 0;
  std::span<const Descriptor> descriptors;  // Arrays of arrays are flattened.
  target::TextureShape shape;
  const Layout* layout = nullptr;  // Null for a buffer of words.
  Slot slot;                       // In the module.
  const ResourceOptions* options = nullptr;

  // As a flag spells it.
  std::string SlotName() const { return Cat(slot.group, ":", slot.binding); }
  std::optional<uint32_t> Length() const {
    return options != nullptr ? options->length : std::nullopt;
  }
};

// One declaration.
struct Binding {
  std::string_view name;
  const target::Type* type = nullptr;
  Space space = Space::kHandle;
  BindingKind kind = BindingKind::kBuffer;
  Role role = Role::kDeclared;
  const Resource* resource = nullptr;
  Id variable = 0;
  Slot original;
  uint32_t element = 0;
  bool split = false;     // A sampler whose slot a texture has.
  bool compares = false;  // Of a sampler.
  bool is_kept = false;   // By an option, whether it is used or not.
  Slot slot;              // Immediate data has none.
};

// ---- Inputs and outputs. stage_io.h says how variables become ports.

// A parameter, or a member of the result.
struct Port {
  target::IoAttributes io;
  std::string_view name;
  const target::Type* type = nullptr;
};

// A scalar or vector inside a `Varying`, and where it travels.
struct Piece {
  absl::InlinedVector<uint32_t, 2> path;
  Id type = 0;
  uint32_t port = 0;
  uint32_t component = 0;
};

// An Input or Output variable, or one member of it if it is a structure.
struct Varying {
  Id variable = 0;
  uint32_t member = spirv::Module::kNoMember;
  Id type = 0;
  std::string_view name;
  bool is_output = false;
  std::optional<spv::BuiltIn> builtin;
  absl::InlinedVector<Piece, 1> pieces;  // None for a built-in that WGSL lacks.
};

struct Entry {
  const EntryUsage* usage = nullptr;
  std::string_view name;
  target::Stage stage = target::Stage::kNone;
  std::array<uint32_t, 3> workgroup_size = {1, 1, 1};  // With overrides at their defaults.
  std::array<Id, 3> open_sizes = {};  // The constant of each side that has overrides.
  std::vector<Varying> varyings;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  const target::Type* result = nullptr;  // The one output's type, a structure of them all, or null.
  bool runs_for_each_sample = false;
  // An entry point that may not name a resource with all its access sees a twin with less. Those
  // that see the same twins have the same view, and so can share functions.
  absl::flat_hash_map<Id, const Resource*> twins;
  uint32_t view = 0;  // The index of the first such entry point.

  // In use. The inputs also gain the built-ins that emulations need, and their final names.
  std::vector<uint32_t> bindings;  // Sorted.
  std::vector<std::pair<uint32_t, uint32_t>>
      sampled_pairs;  // A texture's binding, and its sampler's.
  std::array<std::string_view, 3> size_overrides;
  uint64_t workgroup_bytes = 0;
};

// ---- Specialization constants. specialization.h says which stay open.

struct Override {
  std::string_view name;
  const target::Type* type = nullptr;
  Id constant = 0;             // The first with its SpecId.
  std::optional<uint32_t> id;  // The SpecId, if WGSL takes it.
  uint64_t bits = 0;           // Of the default.
};

struct FixedConstant {
  Id constant = 0;
  uint64_t bits = 0;
};

struct Plan {
  std::vector<Entry> entries;
  std::vector<const Resource*> resources;
  absl::flat_hash_map<Id, const Resource*> resource_of;  // By variable. See also `Entry::twins`.
  std::vector<Binding> bindings;
  std::optional<uint32_t> draw_parameters;  // A binding.
  std::vector<Slot> unused_slots;           // Of what the module declares and does not use.
  bool has_contested_slots = false;         // If so, slots are final only after `SettleSlots`.
  std::vector<Override> overrides;
  std::vector<FixedConstant> fixed_constants;

  // In use.
  uint8_t extensions = 0;                        // A set of `target::Extension`.
  std::set<std::string_view> language_features;  // Those that built-in functions need.
};

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_PLAN_H_
