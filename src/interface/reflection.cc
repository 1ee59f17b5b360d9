#include "interface/reflection.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "interface/reach.h"
#include "interface/reflected_constants.h"
#include "interface/reflected_members.h"
#include "interface/requirements.h"
#include "nlohmann/json.hpp"

namespace spv2wgsl::interface {
namespace {

using wgsl::SymbolKind;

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

uint32_t VisibilityOf(const EntryRecord& entry) {
  return kVertexVisibility << (static_cast<uint32_t>(entry.function->stage) - 1);
}

// The GPUVertexFormat that holds a value of `type` as it is.
std::string VertexFormatOf(const wgsl::Type& type) {
  std::string_view scalar = type.Scalar()->Is(wgsl::TypeKind::kI32) ? "sint32" : "uint32";
  if (type.IsFloat()) scalar = type.Scalar()->Is(wgsl::TypeKind::kF16) ? "float16" : "float32";
  // No 16-bit format has three components.
  const uint32_t width = scalar == "float16" && type.Width() == 3 ? 4 : type.Width();
  return width == 1 ? std::string(scalar) : Cat(scalar, "x", width);
}

Json DescribePort(std::string_view name, const wgsl::Type& type, const wgsl::IoAttributes& io) {
  Json json = {{"name", name}, {"type", type.name}};
  if (io.builtin.empty()) {
    json["location"] = io.location;
  } else {
    json["builtin"] = io.builtin;
  }
  if (!io.interpolation.empty()) json["interpolation"] = io.interpolation;
  if (io.blend_src >= 0) json["blendSrc"] = io.blend_src;
  return json;
}

Json DescribeSignature(const EntryRecord& entry) {
  constexpr std::string_view kStages[] = {"", "vertex", "fragment", "compute"};
  const wgsl::Function& function = *entry.function;
  Json json = {{"name", function.symbol->name},
               {"originalName", entry.original_name},
               {"stage", kStages[static_cast<size_t>(function.stage)]}};
  for (size_t i = 0; i < 3 && function.stage == wgsl::Stage::kCompute; ++i) {
    Json& size = json["workgroupSize"].emplace_back(Json{{"value", entry.workgroup_size[i]}});
    wgsl::ForEachSymbol(function.workgroup_size[i],
                        [&](const wgsl::Symbol* symbol) { size["override"] = symbol->name; });
  }
  json["inputs"] = Json::array();
  for (const wgsl::Symbol* parameter : function.parameters) {
    Json& input = json["inputs"].emplace_back(
        DescribePort(parameter->name, *parameter->type, *parameter->io));
    if (function.stage == wgsl::Stage::kVertex && parameter->io->builtin.empty())
      input["format"] = VertexFormatOf(*parameter->type);
  }
  json["outputs"] = Json::array();
  for (const Port& port : entry.outputs)
    json["outputs"].push_back(DescribePort(port.name, *port.type, port.io));
  return json;
}

void AddTextureLayout(Json& layout, const Resource& resource) {
  const wgsl::TextureShape& shape = resource.shape;
  const std::string_view dimension = wgsl::ViewDimensionName(shape.dimension);
  if (!shape.format.empty()) {
    constexpr std::string_view kAccess[] = {"read-only", "write-only", "read-write"};
    layout["storageTexture"] = {{"access", kAccess[static_cast<size_t>(shape.access)]},
                                {"format", shape.format},
                                {"viewDimension", dimension}};
    return;
  }
  const bool filtered =
      !shape.multisampled && ((resource.use & kSampled) != 0 || resource.use == 0);
  std::string_view type = filtered ? "float" : "unfilterable-float";
  if (shape.sampled->IsInteger()) type = shape.sampled->Is(wgsl::TypeKind::kI32) ? "sint" : "uint";
  layout["texture"] = {{"sampleType", shape.depth ? "depth" : type},
                       {"viewDimension", dimension},
                       {"multisampled", shape.multisampled}};
}

// A GPUBindGroupLayoutEntry.
Json LayoutOf(const Binding& binding, uint32_t visibility) {
  const wgsl::Symbol& symbol = *binding.symbol;
  // WebGPU lets no vertex shader see what can be written.
  const bool writable = binding.kind == BindingKind::kTexture
                            ? binding.resource->shape.access != wgsl::Access::kRead
                            : symbol.kind == SymbolKind::kStorage;
  Json layout = {{"binding", symbol.binding},
                 {"visibility", writable ? visibility & ~kVertexVisibility : visibility}};
  if (binding.kind == BindingKind::kBuffer) {
    std::string_view type = symbol.kind == SymbolKind::kStorage ? "storage" : "read-only-storage";
    if (symbol.kind == SymbolKind::kUniform) type = "uniform";
    layout["buffer"] = {{"type", type}, {"minBindingSize", symbol.type->size}};
  } else if (binding.kind == BindingKind::kSampler) {
    const std::string_view plain =
        (binding.resource->use & kUnfiltered) != 0 ? "non-filtering" : "filtering";
    layout["sampler"] = {{"type", symbol.type->name == "sampler" ? plain : "comparison"}};
  } else {
    AddTextureLayout(layout, *binding.resource);
  }
  return layout;
}

class Reflector {
 public:
  Reflector(const Environment& env, TypeTable& types, const Resources& resources, bool from_kernel)
      : env_(env),
        module_(env.module),
        resources_(resources),
        members_(env, types, from_kernel),
        from_kernel_(from_kernel) {
    for (const Binding& binding : resources.bindings()) {
      if (binding.symbol->used) bindings_.push_back(&binding);
    }
    std::stable_sort(bindings_.begin(), bindings_.end(), [](const Binding* a, const Binding* b) {
      return std::tie(a->symbol->group, a->symbol->binding) <
             std::tie(b->symbol->group, b->symbol->binding);
    });
    for (size_t i = 0; i < bindings_.size(); ++i) indices_[bindings_[i]->symbol] = i;
  }

  Json Run(std::span<const EntryRecord> entries, const Specialization& specialization,
           std::span<const OverrideRecord> overrides) {
    Json json = {
        {"version", kVersion}, {"entryPoints", Json::array()}, {"resources", Json::array()}};
    std::vector<Reach> reaches;
    visibility_.resize(bindings_.size());
    uint32_t all_stages = 0;
    for (const EntryRecord& entry : entries) {
      json["entryPoints"].push_back(
          Describe(entry, reaches.emplace_back(ReachOf(*entry.function))));
      all_stages |= VisibilityOf(entry);
    }
    for (size_t i = 0; i < entries.size(); ++i)
      needs_.AddEntry(entries[i], reaches[i], InLayoutOf(reaches[i]));
    for (size_t i = 0; i < bindings_.size(); ++i) {
      json["resources"].push_back(
          Describe(*bindings_[i], visibility_[i] != 0 ? visibility_[i] : all_stages));
      needs_.AddBinding(*bindings_[i]);
    }
    if (const Binding* immediate = resources_.immediate();
        immediate != nullptr && immediate->symbol->used) {
      json["immediate"] = DescribeImmediate(*immediate);
    }
    json["overrides"] = ReflectOverrides(module_, specialization, overrides);
    json["fixedConstants"] = ReflectFixedConstants(module_, specialization);
    needs_.AddModule(env_.builder.module());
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
  Json Describe(const EntryRecord& entry, const Reach& reach) {
    Json json = DescribeSignature(entry);
    json["resources"] = Json::array();
    for (size_t i = 0; i < bindings_.size(); ++i) {
      if (!reach.globals.contains(bindings_[i]->symbol)) continue;
      json["resources"].push_back(i);
      visibility_[i] |= VisibilityOf(entry);
    }
    std::vector<std::pair<size_t, size_t>> pairs;
    for (const auto& [texture, sampler] : reach.sampled)
      pairs.emplace_back(indices_[texture], indices_[sampler]);
    std::sort(pairs.begin(), pairs.end());
    json["sampledPairs"] = Json::array();
    for (const auto& [texture, sampler] : pairs)
      json["sampledPairs"].push_back({{"texture", texture}, {"sampler", sampler}});
    return json;
  }

  // What an entry point uses, and what none does but an option keeps.
  std::vector<const Binding*> InLayoutOf(const Reach& reach) const {
    std::vector<const Binding*> bindings;
    for (size_t i = 0; i < bindings_.size(); ++i) {
      if (visibility_[i] == 0 || reach.globals.contains(bindings_[i]->symbol))
        bindings.push_back(bindings_[i]);
    }
    return bindings;
  }

  Json DescribeImmediate(const Binding& binding) {
    Json json = {{"name", binding.symbol->name}};
    members_.AddContents(json, binding);
    // A pipeline layout takes whole words, and must cover the padding that ends a WGSL structure.
    const uint64_t size =
        (std::max(json["size"].get<uint64_t>(), binding.symbol->type->size) + 3) / 4 * 4;
    json["size"] = size;
    needs_.AddImmediate(size);
    return json;
  }

  Json Describe(const Binding& binding, uint32_t visibility) {
    const wgsl::Symbol& symbol = *binding.symbol;
    Json json = {
        {"name", symbol.name},
        {"originalName", binding.variable != 0 ? SourceName(module_, binding.variable) : ""},
        {"group", symbol.group},
        {"binding", symbol.binding}};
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
    json["type"] = symbol.type->name;
    if (binding.kind == BindingKind::kBuffer) members_.AddContents(json, binding);
    if (is_kernel_memory) {
      json["reservedBytes"] =
          module_.Semantic(binding.variable) == "null-is-seen" ? kBytesForNull : 0;
    }
    json["layout"] = LayoutOf(binding, visibility);
    return json;
  }

  const Environment& env_;
  const spirv::Module& module_;
  const Resources& resources_;
  MemberReflector members_;
  bool from_kernel_;
  std::vector<const Binding*> bindings_;  // Those in the WGSL, by slot.
  std::vector<uint32_t> visibility_;      // Of each.
  absl::flat_hash_map<const wgsl::Symbol*, size_t> indices_;
  Requirements needs_;
};

}  // namespace

std::string Reflect(const Environment& env, const Specialization& specialization, TypeTable& types,
                    const Resources& resources, std::span<const EntryRecord> entries,
                    std::span<const OverrideRecord> overrides, bool from_kernel) {
  return Reflector(env, types, resources, from_kernel)
             .Run(entries, specialization, overrides)
             .dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) +
         "\n";
}

}  // namespace spv2wgsl::interface
