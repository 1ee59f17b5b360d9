#include "reflect/reflection.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>

#include "interface/resources.h"
#include "reflect/constants.h"
#include "reflect/members.h"
#include "reflect/requirements.h"
#include "support/round_up.h"

namespace spv2wgsl::reflect {
namespace {

using interface::BindingKind;
using interface::Entry;
using interface::Port;
using interface::Role;
using interface::Space;

constexpr int kVersion = 1;
constexpr uint32_t kVertexVisibility = 1;  // GPUShaderStage.VERTEX
// Null is offset 0. Data that starts at this offset is aligned for any OpenCL type.
constexpr uint32_t kBytesForNull = 128;

struct RoleRow {
  std::string_view name;
  std::string_view host;
};

constexpr RoleRow kRoles[] = {
    {"declared", ""},
    {"split-sampler", "the sampler of the original descriptor"},
    {"array-element", "this element of the original array of descriptors"},
    {"comparison-sampler", "a comparison sampler that is otherwise like the original"},
    {"alias", "the original descriptor again, seen as this type"},
    {"push-constants", "the push constants, at their own offsets"},
    {"draw-parameters", "four u32: the draw's base vertex, first instance, index and view"},
    {"input-attachment", "the input attachment, as a texture the size of the framebuffer"},
    {"texel-buffer", "the buffer's texels, row after row in a 2D texture of any width"},
};
constexpr RoleRow kKernelRoles[] = {
    {"kernel-memory", "all global and constant memory; pointers are byte offsets into it"},
    {"kernel-arguments", "the kernel's arguments, laid out as an OpenCL C struct"},
};

uint32_t VisibilityOf(const Entry& entry) {
  return kVertexVisibility << (static_cast<uint32_t>(entry.stage) - 1);
}

// The GPUVertexFormat that holds a value of `type` as it is.
std::string VertexFormatOf(const target::Type& type) {
  std::string_view scalar = type.Scalar()->Is(target::TypeKind::kI32) ? "sint32" : "uint32";
  if (type.IsFloat()) scalar = type.Scalar()->Is(target::TypeKind::kF16) ? "float16" : "float32";
  // No 16-bit format has three components.
  const uint32_t width = scalar == "float16" && type.Width() == 3 ? 4 : type.Width();
  return width == 1 ? std::string(scalar) : Cat(scalar, "x", width);
}

Json DescribePort(const Port& port) {
  Json json = {{"name", port.name}, {"type", port.type->name}};
  if (port.io.builtin == nullptr) {
    json["location"] = port.io.location;
  } else {
    json["builtin"] = port.io.builtin->name;
  }
  if (!port.io.interpolation.text.empty()) json["interpolation"] = port.io.interpolation.text;
  if (port.io.blend_src >= 0) json["blendSrc"] = port.io.blend_src;
  return json;
}

Json DescribeSignature(const Entry& entry) {
  constexpr std::string_view kStages[] = {"", "vertex", "fragment", "compute"};
  Json json = {{"name", entry.name},
               {"originalName", entry.usage->entry->name},
               {"stage", kStages[static_cast<size_t>(entry.stage)]}};
  for (size_t i = 0; i < 3 && entry.stage == target::Stage::kCompute; ++i) {
    Json& size = json["workgroupSize"].emplace_back(Json{{"value", entry.workgroup_size[i]}});
    if (!entry.size_overrides[i].empty()) size["override"] = entry.size_overrides[i];
  }
  json["inputs"] = Json::array();
  for (const Port& port : entry.inputs) {
    Json& input = json["inputs"].emplace_back(DescribePort(port));
    if (entry.stage == target::Stage::kVertex && port.io.builtin == nullptr)
      input["format"] = VertexFormatOf(*port.type);
  }
  json["outputs"] = Json::array();
  for (const Port& port : entry.outputs) json["outputs"].push_back(DescribePort(port));
  return json;
}

void AddTextureLayout(Json& layout, const interface::Resource& resource) {
  const target::TextureShape& shape = resource.shape;
  const std::string_view dimension = target::ViewDimensionName(shape.dimension);
  if (!shape.format.empty()) {
    constexpr std::string_view kAccess[] = {"read-only", "write-only", "read-write"};
    layout["storageTexture"] = {{"access", kAccess[static_cast<size_t>(shape.access)]},
                                {"format", shape.format},
                                {"viewDimension", dimension}};
    return;
  }
  const bool filtered =
      !shape.multisampled && ((resource.use & interface::kSampled) != 0 || resource.use == 0);
  std::string_view type = filtered ? "float" : "unfilterable-float";
  if (shape.sampled->IsInteger())
    type = shape.sampled->Is(target::TypeKind::kI32) ? "sint" : "uint";
  layout["texture"] = {{"sampleType", shape.depth ? "depth" : type},
                       {"viewDimension", dimension},
                       {"multisampled", shape.multisampled}};
}

// A GPUBindGroupLayoutEntry.
Json LayoutOf(const Binding& binding, uint32_t visibility) {
  // WebGPU lets no vertex shader see what can be written.
  const bool writable = binding.kind == BindingKind::kTexture
                            ? binding.resource->shape.access != target::Access::kRead
                            : binding.space == Space::kStorage;
  Json layout = {{"binding", binding.slot.binding},
                 {"visibility", writable ? visibility & ~kVertexVisibility : visibility}};
  if (binding.kind == BindingKind::kBuffer) {
    std::string_view type = binding.space == Space::kStorage ? "storage" : "read-only-storage";
    if (binding.space == Space::kUniform) type = "uniform";
    layout["buffer"] = {{"type", type}, {"minBindingSize", binding.type->size}};
  } else if (binding.kind == BindingKind::kSampler) {
    const std::string_view plain =
        (binding.resource->use & interface::kUnfiltered) != 0 ? "non-filtering" : "filtering";
    layout["sampler"] = {{"type", binding.compares ? "comparison" : plain}};
  } else {
    AddTextureLayout(layout, *binding.resource);
  }
  return layout;
}

class Reflector {
 public:
  Reflector(interface::Interface& interface, bool from_kernel)
      : env_(interface.env),
        module_(env_.module),
        plan_(interface.plan),
        members_(env_, interface.types, from_kernel),
        from_kernel_(from_kernel),
        visibility_(plan_.bindings.size()),
        positions_(plan_.bindings.size()),
        needs_(plan_) {
    for (const Entry& entry : plan_.entries) {
      for (const uint32_t index : entry.bindings) visibility_[index] |= VisibilityOf(entry);
    }
    for (uint32_t index = 0; index < plan_.bindings.size(); ++index) {
      const Binding& binding = plan_.bindings[index];
      if (visibility_[index] == 0 && !binding.is_kept) continue;
      if (binding.space == Space::kImmediate) {
        immediate_ = &binding;
      } else {
        listed_.push_back(index);
      }
    }
    std::stable_sort(listed_.begin(), listed_.end(), [&](uint32_t a, uint32_t b) {
      return plan_.bindings[a].slot < plan_.bindings[b].slot;
    });
    for (uint32_t position = 0; position < listed_.size(); ++position)
      positions_[listed_[position]] = position;
  }

  Json Run() {
    Json json = {
        {"version", kVersion}, {"entryPoints", Json::array()}, {"resources", Json::array()}};
    uint32_t all_stages = 0;
    for (const Entry& entry : plan_.entries) {
      json["entryPoints"].push_back(Describe(entry));
      all_stages |= VisibilityOf(entry);
    }
    for (const uint32_t index : listed_) {
      json["resources"].push_back(Describe(
          plan_.bindings[index], visibility_[index] != 0 ? visibility_[index] : all_stages));
      needs_.AddBinding(plan_.bindings[index]);
    }
    if (immediate_ != nullptr) json["immediate"] = DescribeImmediate(*immediate_);
    json["overrides"] = DescribeOverrides(module_, plan_);
    json["fixedConstants"] = DescribeFixedConstants(module_, plan_);
    json["requiredFeatures"] = needs_.features;
    json["requiredLanguageFeatures"] = needs_.language_features;
    json["requiredLimits"] = Json::object();
    for (const auto& [name, value] : needs_.limits)
      json["requiredLimits"][std::string(name)] = value;
    json["warnings"] = Json::array();
    for (const Diagnostic& warning : env_.diagnostics.all()) {
      json["warnings"].push_back({{"code", warning.code}, {"message", warning.message}});
    }
    return json;
  }

 private:
  Json Describe(const Entry& entry) {
    Json json = DescribeSignature(entry);
    json["resources"] = Json::array();
    // A layout has what the entry point uses, and what none does but an option keeps.
    std::vector<const Binding*> in_layout;
    for (const uint32_t index : listed_) {
      const bool is_used = std::ranges::binary_search(entry.bindings, index);
      if (is_used) json["resources"].push_back(positions_[index]);
      if (is_used || visibility_[index] == 0) in_layout.push_back(&plan_.bindings[index]);
    }
    needs_.AddEntry(entry, in_layout);

    std::vector<std::pair<uint32_t, uint32_t>> pairs;
    for (const auto& [texture, sampler] : entry.sampled_pairs)
      pairs.emplace_back(positions_[texture], positions_[sampler]);
    std::sort(pairs.begin(), pairs.end());
    json["sampledPairs"] = Json::array();
    for (const auto& [texture, sampler] : pairs)
      json["sampledPairs"].push_back({{"texture", texture}, {"sampler", sampler}});
    return json;
  }

  Json DescribeImmediate(const Binding& binding) {
    Json json = {{"name", binding.name}};
    members_.AddContents(json, binding);
    // A pipeline layout takes whole words, and must cover the padding that ends a WGSL structure.
    const uint64_t size = RoundUp(std::max(json["size"].get<uint64_t>(), binding.type->size), 4);
    json["size"] = size;
    needs_.AddImmediate(size);
    return json;
  }

  Json Describe(const Binding& binding, uint32_t visibility) {
    Json json = {{"name", binding.name},
                 {"originalName",
                  binding.variable != 0 ? interface::SourceName(module_, binding.variable) : ""},
                 {"group", binding.slot.group},
                 {"binding", binding.slot.binding}};
    if (binding.role != Role::kPushConstants && binding.role != Role::kDrawParameters) {
      json["original"] = {{"set", binding.original.group}, {"binding", binding.original.binding}};
      if (IsArray(module_[PointeeOf(module_, binding.variable)]))
        json["original"]["element"] = binding.element;
    }
    const bool is_kernel_memory = from_kernel_ && binding.original.binding == 0;
    const RoleRow& role = from_kernel_ ? kKernelRoles[is_kernel_memory ? 0 : 1]
                                       : kRoles[static_cast<size_t>(binding.role)];
    json["role"] = role.name;
    if (!role.host.empty()) json["host"] = role.host;
    json["type"] = binding.type->name;
    if (binding.kind == BindingKind::kBuffer) members_.AddContents(json, binding);
    if (is_kernel_memory) {
      json["reservedBytes"] =
          module_.Semantic(binding.variable) == "null-is-seen" ? kBytesForNull : 0;
    }
    json["layout"] = LayoutOf(binding, visibility);
    return json;
  }

  const interface::Environment& env_;
  const spirv::Module& module_;
  const interface::Plan& plan_;
  MemberReflector members_;
  bool from_kernel_;
  std::vector<uint32_t> listed_;      // The bindings in the WGSL, by slot.
  std::vector<uint32_t> visibility_;  // Of each of the plan's.
  std::vector<uint32_t> positions_;   // Of each of the plan's, in `listed_`.
  const Binding* immediate_ = nullptr;
  Requirements needs_;
};

}  // namespace

std::string Reflect(interface::Interface& interface, bool from_kernel) {
  return Reflector(interface, from_kernel)
             .Run()
             .dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) +
         "\n";
}

}  // namespace spv2wgsl::reflect
