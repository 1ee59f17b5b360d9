#include "interface/resources.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "interface/slots.h"
#include "interface/texture_shape.h"
#include "target/limits.h"

namespace spv2wgsl::interface {
namespace {

using spv::Op;
using spv::StorageClass;

struct DrawParameter {
  spv::BuiltIn builtin;
  std::string_view name;
};

constexpr DrawParameter kDrawParameters[] = {{spv::BuiltIn::BaseVertex, "base_vertex"},
                                             {spv::BuiltIn::BaseInstance, "base_instance"},
                                             {spv::BuiltIn::DrawIndex, "draw_index"},
                                             {spv::BuiltIn::ViewIndex, "view_index"}};

// Whether any type inside `root` passes `test`.
template <typename Test>
bool Contains(const spirv::Module& module, Id root, Test test) {
  std::vector<Id> pending = {root};
  absl::flat_hash_set<Id> seen;
  while (!pending.empty()) {
    const spirv::Instruction& type = module[pending.back()];
    pending.pop_back();
    if (!seen.insert(type.id).second) continue;
    if (test(type)) return true;
    if (IsArray(type)) pending.push_back(ElementOf(type));
    if (type.op == Op::OpTypeStruct)
      pending.insert(pending.end(), type.words, type.words + type.size);
  }
  return false;
}

bool HoldsArray(const target::Type* type) {
  return type->Is(target::TypeKind::kArray) ||
         std::any_of(type->members.begin(), type->members.end(),
                     [](const target::Member& member) { return HoldsArray(member.type); });
}

// "Params" as "params" and "UBO" as "ubo", to tell a variable from its type.
std::string Uncapitalized(std::string_view name) {
  std::string result(name);
  for (size_t i = 0; i < result.size() && absl::ascii_isupper(result[i]); ++i) {
    if (i != 0 && i + 1 < result.size() && absl::ascii_islower(result[i + 1])) break;
    result[i] = absl::ascii_tolower(result[i]);
  }
  return result;
}

class Resources {
 public:
  Resources(Environment& env, const Usage& usage, TypeTable& types, Plan& plan)
      : env_(env), module_(env.module), usage_(usage), types_(types), plan_(plan) {}

  void Run();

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
  Space SpaceOf(const Variable& variable, Uses use) const;
  const target::Type* BufferType(Group group, Resource& resource, Space space);
  uint32_t CountOf(const Variable& variable);
  Uses UseOf(Group group) const;

  Environment& env_;
  const spirv::Module& module_;
  const Usage& usage_;
  TypeTable& types_;
  Plan& plan_;
};

void Resources::Run() {
  absl::InlinedVector<Variable, 8> variables;
  for (const spirv::Instruction& inst : module_.globals()) {
    if (inst.op != Op::OpVariable) continue;
    const auto storage = As<spirv::Variable>(inst).storage;
    const bool is_push_constant = storage == StorageClass::PushConstant;
    const bool is_handle = storage == StorageClass::UniformConstant;
    if (!is_handle && !is_push_constant && storage != StorageClass::Uniform &&
        storage != StorageClass::StorageBuffer) {
      continue;
    }
    const Id type = InnermostElement(module_, PointeeOf(module_, inst.id));
    env_.at = &inst;
    if (is_handle && !IsOpaque(module_, type)) {
      if (usage_.Has(inst.id, kReferenced)) {
        env_.Unsupported(Cat("a resource of type ", spirv::NameOf(module_[type].op)),
                         "use buffers, textures and samplers");
      }
      continue;
    }
    BindingKind kind = BindingKind::kBuffer;
    if (is_handle)
      kind = module_[type].op == Op::OpTypeSampler ? BindingKind::kSampler : BindingKind::kTexture;
    variables.push_back({inst.id,
                         type,
                         kind,
                         {module_.Decoration(inst.id, spv::Decoration::DescriptorSet).value_or(0),
                          module_.Decoration(inst.id, spv::Decoration::Binding).value_or(0)},
                         is_push_constant});
  }
  const auto place = [](const Variable& v) { return std::tie(v.is_push_constant, v.slot); };
  std::sort(variables.begin(), variables.end(), [&](const Variable& a, const Variable& b) {
    return std::pair(place(a), a.id) < std::pair(place(b), b.id);
  });
  for (auto begin = variables.begin(); begin != variables.end() && !env_.Exhausted();) {
    const auto end = std::find_if(begin, variables.end(),
                                  [&](const Variable& v) { return place(v) != place(*begin); });
    DeclareSlot({begin, end});
    begin = end;
  }
}

Uses Resources::UseOf(Group group) const {
  Uses use = 0;
  for (const Variable* variable : group) use |= usage_.Of(variable->id);
  return use;
}

void Resources::DeclareSlot(std::span<const Variable> variables) {
  const bool has_texture = std::any_of(variables.begin(), variables.end(), [](const Variable& v) {
    return v.kind == BindingKind::kTexture;
  });
  const auto is_split = [&](const Variable& v) {
    return has_texture && v.kind == BindingKind::kSampler;
  };

  const auto is_combined = [&](const Variable& v) {
    return module_[v.type].op == Op::OpTypeSampledImage;
  };

  // The variables that an entry point uses together with another that wants the same slot.
  absl::flat_hash_set<Id> rivals;
  for (const EntryUsage& entry :
       variables.size() > 1 ? usage_.entries() : std::span<const EntryUsage>()) {
    absl::InlinedVector<Id, 2> used[2];
    for (const Variable& variable : variables) {
      if (!entry.Uses(variable.id)) continue;
      if (!is_split(variable)) used[0].push_back(variable.id);
      if (is_split(variable) || is_combined(variable)) used[1].push_back(variable.id);
    }
    for (const auto& ids : used) {
      if (ids.size() > 1) rivals.insert(ids.begin(), ids.end());
    }
  }

  // Rival buffers share one declaration, as do rival handles of one type.
  absl::InlinedVector<absl::InlinedVector<const Variable*, 2>, 2> groups;
  absl::flat_hash_map<Id, size_t> group_of_type;
  for (const Variable& variable : variables) {
    const bool kept = env_.options.keep_unused_resources &&
                      module_[PointeeOf(module_, variable.id)].op != Op::OpTypeRuntimeArray;
    if (!usage_.Has(variable.id, kReferenced) && !kept) continue;
    size_t group = groups.size();
    if (rivals.contains(variable.id)) {
      const Id type = variable.kind == BindingKind::kBuffer ? 0 : PointeeOf(module_, variable.id);
      group = group_of_type.try_emplace(type, group).first->second;
    }
    (group < groups.size() ? groups[group] : groups.emplace_back()).push_back(&variable);
  }
  if (groups.empty() && !variables[0].is_push_constant)
    plan_.unused_slots.push_back(variables[0].slot);

  bool claimed[2] = {group_of_type.contains(0), std::ranges::any_of(variables, [&](const auto& v) {
                       return is_combined(v) && rivals.contains(v.id);
                     })};
  for (const Group group : groups) {
    const Variable& first = *group[0];
    env_.at = &module_[first.id];
    if (first.kind == BindingKind::kBuffer) {
      DeclareWithTwins(group, first.is_push_constant ? Role::kPushConstants : Role::kDeclared,
                       false);
      continue;
    }
    const bool displaced =
        rivals.contains(first.id) && std::exchange(claimed[is_split(first) ? 1 : 0], true);
    DeclareWithTwins(group, displaced ? Role::kAlias : Role::kDeclared, is_split(first));
  }
}

// A vertex shader may not name what is writable, even if only another stage writes it. Nor need an
// image be both read and written because one entry point does each.
Uses Resources::UseBy(const EntryUsage& entry, Group group, Uses use) const {
  if ((use & kWritten) == 0) return use;
  const bool is_vertex = entry.stage == target::Stage::kVertex;
  if (group[0]->kind == BindingKind::kBuffer) return is_vertex ? kReferenced | kRead : use;
  if (usage_.entries().size() == 1) return use;
  const bool can_do_both =
      CanReadAndWrite(env_, ImageType(module_, group[0]->type), group[0]->slot);
  Uses access = 0;
  for (const EntryUsage& other : usage_.entries()) {
    const bool shares =
        &other == &entry || (can_do_both && !is_vertex && other.stage != target::Stage::kVertex);
    for (const Variable* variable : shares ? group : Group()) {
      if (const auto found = other.image_access.find(variable->id);
          found != other.image_access.end())
        access |= found->second;
    }
  }
  return (use & ~(kRead | kWritten)) | (access != 0 ? access : Uses{kRead});
}

void Resources::DeclareWithTwins(Group group, Role role, bool split) {
  absl::InlinedVector<const Resource*, 2> declared;
  const auto declare = [&](Uses use) {
    const auto found = std::ranges::find(declared, use, &Resource::use);
    return found != declared.end() ? *found
                                   : declared.emplace_back(Declare(group, use, role, split));
  };
  const Uses use = UseOf(group);
  if (group[0]->kind == BindingKind::kBuffer) declare(use);
  const auto entries = usage_.entries();
  for (size_t i = 0; i < entries.size() && (use & kWritten) != 0; ++i) {
    const auto is_used = [&](const Variable* variable) { return entries[i].Uses(variable->id); };
    if (std::ranges::none_of(group, is_used)) continue;
    const Resource* seen = declare(UseBy(entries[i], group, use));
    if (seen == declared[0]) continue;
    for (const Variable* variable : group) plan_.entries[i].twins[variable->id] = seen;
  }
  if (declared.empty()) declare(use);
  for (const Variable* variable : group) plan_.resource_of[variable->id] = declared[0];
}

uint32_t Resources::CountOf(const Variable& variable) {
  uint64_t count = 1;
  for (Id type = PointeeOf(module_, variable.id); type != variable.type;
       type = ElementOf(module_[type])) {
    count = std::min<uint64_t>(count * types_.PartCount(type), UINT32_MAX);
  }
  if (count == 0 || count > target::kBindingsPerGroup.by_default) {
    env_.Unsupported(count == 0 ? "an unsized array of resources (RuntimeDescriptorArray)"
                                : Cat("an array of ", count, " resources"),
                     "give it a small fixed size, or use an array texture or one large buffer");
    return 1;
  }
  return static_cast<uint32_t>(count);
}

Space Resources::SpaceOf(const Variable& variable, Uses use) const {
  if (variable.is_push_constant) {
    constexpr Space kSpaces[] = {Space::kUniform, Space::kReadOnlyStorage, Space::kImmediate};
    return kSpaces[static_cast<size_t>(env_.options.push_constants)];
  }
  if (StorageOf(module_, variable.id) == StorageClass::Uniform &&
      !module_.Has(variable.type, spv::Decoration::BufferBlock)) {
    return Space::kUniform;
  }
  return (use & (kWritten | kAtomic)) != 0 ? Space::kStorage : Space::kReadOnlyStorage;
}

// Null if the buffer must be words.
const Layout* Resources::LayoutOf(Group group, const Resource& resource) {
  const bool is_special = (resource.use & (kAtomic | kSplit)) != 0;
  const auto has_same_type = [&](const Variable* v) { return v->type == resource.type; };
  if (group.size() > 1 && (is_special || !std::ranges::all_of(group, has_same_type)))
    return nullptr;
  // Only words can be atomic.
  const auto is_no_word = [&](const spirv::Instruction& type) {
    return NumericOf(module_, type.id).bits != 32;
  };
  if ((resource.use & (kCoherent | kVolatile)) != 0 && Contains(module_, resource.type, is_no_word))
    return nullptr;

  const Id variable = is_special ? group[0]->id : 0;
  const Layout* layout = types_.BufferLayout(resource.type, variable);
  if (layout == nullptr || (resource.use & kMeasured) == 0 || layout->stored->members.empty())
    return layout;
  // WebGPU makes the host pad a short buffer to the structure's alignment, and the length of the
  // array would count that padding. With less alignment there is none.
  const target::Member& array = layout->stored->members.back();
  const uint64_t end = array.offset + array.type->size;
  if (layout->stored->size < end + array.type->size) return layout;
  return types_.BufferLayout(resource.type, variable,
                             static_cast<uint32_t>(std::gcd(end, uint64_t{16})));
}

const target::Type* Resources::BufferType(Group group, Resource& resource, Space space) {
  target::Types& types = env_.types;
  const bool is_atomic = (resource.use & kAtomic) != 0;
  if (const Layout* layout = LayoutOf(group, resource)) {
    if (space == Space::kUniform ? target::FitsUniformBuffer(layout->stored)
                                 : space != Space::kImmediate || !HoldsArray(layout->stored)) {
      resource.layout = layout;
      return layout->stored;
    }
  }

  uint64_t size = 1;
  bool shares_words = false;  // Neighbours in one word must not undo each other's stores.
  for (const Variable* variable : group) {
    size = std::max(size, types_.ExplicitSize(variable->type));
    shares_words |= usage_.Has(variable->id, kWritten) &&
                    Contains(module_, variable->type, [&](const spirv::Instruction& type) {
                      return NumericOf(module_, type.id).bits < 32;
                    });
  }
  if (space == Space::kStorage && (is_atomic || shares_words))
    return types.Array(types.Atomic(types.U32()), 0);
  if (space == Space::kStorage || space == Space::kReadOnlyStorage)
    return types.Array(types.U32(), 0);
  if (size > target::kMaxUniformBytes) {
    env_.Unsupported(Cat("a uniform buffer of ", size, " bytes"), "use a storage buffer");
    size = 1;
  }
  if (space == Space::kUniform) {
    return types.Array(types.Vector(target::TypeKind::kU32, 4),
                       static_cast<uint32_t>((size + 15) / 16));
  }
  // Immediate data cannot hold an array.
  return types.Struct("PushConstantWords",
                      std::vector<target::Member>((size + 3) / 4, {"", types.U32()}));
}

Resource* Resources::Declare(Group group, Uses use, Role role, bool split) {
  const Variable& first = *group[0];
  Resource* resource = env_.arena.New<Resource>(static_cast<uint32_t>(plan_.resources.size()),
                                                first.kind, first.type, use);
  plan_.resources.push_back(resource);
  resource->slot = first.slot;
  if (!first.is_push_constant) resource->options = OptionsFor(env_.options, first.slot);
  Space space = Space::kHandle;
  const target::Type* type = nullptr;
  std::string_view name = module_.Name(first.id);
  if (first.kind == BindingKind::kBuffer) {
    space = SpaceOf(first, use);
    for (const Variable* other : group) {
      if (SpaceOf(*other, use) != space)
        env_.Invalid("a uniform buffer and a storage buffer share a binding");
    }
    type = BufferType(group, *resource, space);
    if (name.empty()) name = env_.arena.Copy(Uncapitalized(module_.Name(first.type)));
  } else if (first.kind == BindingKind::kTexture) {
    const ImageType image(module_, first.type);
    resource->shape = TextureShapeOf(env_, image, use, first.slot);
    type = env_.types.Texture(resource->shape);
    if (role == Role::kDeclared && image.dim == spv::Dim::SubpassData)
      role = Role::kInputAttachment;
    if (role == Role::kDeclared && image.dim == spv::Dim::Buffer) role = Role::kTexelBuffer;
  }
  if (name.empty()) {
    constexpr std::string_view kKinds[] = {"buffer", "texture", "sampler"};
    name = first.is_push_constant
               ? "push_constants"
               : env_.arena.Copy(Cat(kKinds[static_cast<size_t>(first.kind)], "_", first.slot.group,
                                     "_", first.slot.binding));
  }

  uint32_t count = 1;
  for (const Variable* variable : group) count = std::max(count, CountOf(*variable));
  const bool is_array = first.type != PointeeOf(module_, first.id);
  const bool is_combined = module_[first.type].op == Op::OpTypeSampledImage;
  const std::span<Descriptor> descriptors = env_.arena.NewArray<Descriptor>(count);
  for (uint32_t i = 0; i < count; ++i) {
    const std::string_view base = is_array ? env_.arena.Copy(Cat(name, "_", i)) : name;
    const auto declare = [&](std::string_view suffix, BindingKind kind, const target::Type* of,
                             Role as, bool is_split) {
      if (as == Role::kDeclared && is_split) as = Role::kSplitSampler;
      if (as == Role::kDeclared && i != 0) as = Role::kArrayElement;
      const std::string_view claimed =
          env_.Claim(suffix.empty() ? base : env_.arena.Copy(Cat(base, suffix)), "resource");
      plan_.bindings.push_back({.name = claimed,
                                .type = of,
                                .space = space,
                                .kind = kind,
                                .role = as,
                                .resource = resource,
                                .variable = first.id,
                                .original = first.slot,
                                .element = i,
                                .split = is_split,
                                .is_kept = env_.options.keep_unused_resources});
      return static_cast<uint32_t>(plan_.bindings.size() - 1);
    };
    if (type != nullptr) descriptors[i].main = declare("", first.kind, type, role, false);
    if (type != nullptr && !is_combined) continue;
    const std::string_view suffix = is_combined ? "_sampler" : "";
    const bool compares =
        (use & kCompared) != 0 || ((use & kSampled) == 0 && resource->shape.depth);
    const bool samples = (use & kSampled) != 0 || !compares;
    const Role sampler_role = role == Role::kAlias ? role : Role::kDeclared;
    if (samples) {
      descriptors[i].sampler = declare(suffix, BindingKind::kSampler, env_.types.Sampler(false),
                                       sampler_role, split || is_combined);
    }
    if (compares) {
      descriptors[i].comparison_sampler =
          declare(samples ? "_comparison" : suffix, BindingKind::kSampler, env_.types.Sampler(true),
                  samples && role != Role::kAlias ? Role::kComparisonSampler : sampler_role,
                  split || is_combined);
      plan_.bindings.back().compares = true;
    }
  }
  resource->descriptors = descriptors;
  return resource;
}

}  // namespace

std::string_view SourceName(const spirv::Module& module, Id variable) {
  const std::string_view name = module.Name(variable);
  return name.empty() ? module.Name(InnermostElement(module, PointeeOf(module, variable))) : name;
}

void PlanResources(Environment& env, const Usage& usage, TypeTable& types, Plan& plan) {
  Resources(env, usage, types, plan).Run();
  for (Entry& entry : plan.entries)
    entry.view = static_cast<uint32_t>(std::ranges::find(plan.entries, entry.twins, &Entry::twins) -
                                       plan.entries.begin());
}

std::optional<uint32_t> DrawParameterOf(spv::BuiltIn builtin) {
  const DrawParameter* found = std::ranges::find(kDrawParameters, builtin, &DrawParameter::builtin);
  if (found == std::end(kDrawParameters)) return std::nullopt;
  return static_cast<uint32_t>(found - kDrawParameters);
}

void PlanDrawParameters(Environment& env, const Entry& entry, Plan& plan) {
  const auto is_parameter = [](const Varying& varying) {
    return varying.builtin && DrawParameterOf(*varying.builtin);
  };
  if (plan.draw_parameters || std::ranges::none_of(entry.varyings, is_parameter)) return;
  std::vector<target::Member> members;
  for (const DrawParameter& parameter : kDrawParameters)
    members.push_back({parameter.name, env.types.U32()});
  const target::Type* type = env.types.Struct("DrawParameters", members);
  plan.draw_parameters = static_cast<uint32_t>(plan.bindings.size());
  plan.bindings.push_back({env.Claim("draw_parameters", ""), type, Space::kUniform,
                           BindingKind::kBuffer, Role::kDrawParameters});
}

}  // namespace spv2wgsl::interface
