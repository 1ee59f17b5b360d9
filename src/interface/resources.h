// Declares the WGSL buffers, textures and samplers that stand for a module's descriptors.
//
// An array of resources becomes one declaration for each element, and a combined image sampler
// becomes two. A buffer that no WGSL type can describe (8 or 16-bit members, tight packing in a
// uniform buffer, several views of one binding) becomes an array of words.
#ifndef SPV2WGSL_INTERFACE_RESOURCES_H_
#define SPV2WGSL_INTERFACE_RESOURCES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "interface/environment.h"
#include "interface/type_table.h"
#include "interface/usage.h"

namespace spv2wgsl::interface {

enum class BindingKind : uint8_t { kBuffer, kTexture, kSampler };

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

// The declarations for one descriptor. Those that it lacks are null.
struct Descriptor {
  const wgsl::Expr* main = nullptr;  // The buffer or the texture.
  const wgsl::Expr* sampler = nullptr;
  const wgsl::Expr* comparison_sampler = nullptr;
};

struct Resource {
  BindingKind kind = BindingKind::kBuffer;
  Id type = 0;  // Of one descriptor.
  Uses use = 0;
  std::span<const Descriptor> descriptors;  // Arrays of arrays are flattened.
  wgsl::TextureShape shape;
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
  wgsl::Symbol* symbol = nullptr;
  BindingKind kind = BindingKind::kBuffer;
  Role role = Role::kDeclared;
  const Resource* resource = nullptr;
  Id variable = 0;
  Slot original;
  uint32_t element = 0;
  bool split = false;  // A sampler whose slot a texture has.
};

class Resources {
 public:
  Resources(Environment& env, const Usage& usage, TypeTable& types);

  // An entry point that may not name a resource with all its access sees a twin with less. Those
  // that see the same twins share a view, and so can share functions.
  uint32_t ViewOf(const EntryUsage& entry) const;
  // Null if `variable` is not a resource.
  const Resource* Find(Id variable, uint32_t view) const;
  bool has_twins() const { return !twins_.empty(); }

  // The structure of base_vertex, base_instance, draw_index and view_index.
  const wgsl::Expr* DrawParameters();

  // Call it once, when no more resources will be added.
  void AssignSlots();

  std::span<const Binding> bindings() const { return bindings_; }
  const Binding* immediate() const { return immediate_.symbol != nullptr ? &immediate_ : nullptr; }

 private:
  struct Variable {
    Id id;
    Id type;  // Of one descriptor.
    BindingKind kind;
    Slot slot;
    bool is_push_constant;
  };
  using Group = std::span<const Variable* const>;  // Variables that share their declarations.

  void DeclareSlot(std::span<const Variable> variables);
  Resource* Declare(Group group, Uses use, Role role, bool split);
  void DeclareWithTwins(Group group, Role role, bool split);
  Uses UseBy(const EntryUsage& entry, Group group, Uses use) const;
  const Layout* LayoutOf(Group group, const Resource& resource);
  wgsl::SymbolKind SpaceOf(const Variable& variable, Uses use) const;
  const wgsl::Type* BufferType(Group group, Resource& resource, wgsl::SymbolKind space);
  uint32_t CountOf(const Variable& variable);
  Uses UseOf(Group group) const;

  Environment& env_;
  const spirv::Module& module_;
  const Usage& usage_;
  TypeTable& types_;
  absl::flat_hash_map<Id, const Resource*> resources_;
  std::vector<absl::flat_hash_map<Id, const Resource*>> twins_;  // By entry point, if any has one.
  std::vector<Binding> bindings_;
  std::vector<Slot> unused_slots_;
  Binding immediate_;
  const wgsl::Expr* draw_parameters_ = nullptr;
};

// The name of a resource in the source; a nameless block goes by its type's.
std::string_view SourceName(const spirv::Module& module, Id variable);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_RESOURCES_H_
