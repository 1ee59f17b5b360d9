#include "interface/requirements.h"

#include <algorithm>
#include <utility>

#include "interface/texture_shape.h"

namespace spv2wgsl::interface {
namespace {

using wgsl::Stage;
using wgsl::SymbolKind;

// WebGPU, "Limits". A core device raises the storage limits of the vertex and fragment stages with
// those for every stage, so they need no rows.
struct Limit {
  std::string_view name;
  uint64_t by_default;
};
constexpr Limit kBindGroups = {"maxBindGroups", 4};
constexpr Limit kGroupsPlusVertexBuffers = {"maxBindGroupsPlusVertexBuffers", 24};
constexpr Limit kBindingsPerGroup = {"maxBindingsPerBindGroup", 1000};
constexpr Limit kImmediateSize = {"maxImmediateSize", 64};
constexpr Limit kSampledTextures = {"maxSampledTexturesPerShaderStage", 16};
constexpr Limit kSamplers = {"maxSamplersPerShaderStage", 16};
constexpr Limit kStorageBuffers = {"maxStorageBuffersPerShaderStage", 8};
constexpr Limit kStorageTextures = {"maxStorageTexturesPerShaderStage", 4};
constexpr Limit kUniformBuffers = {"maxUniformBuffersPerShaderStage", 12};
constexpr Limit kUniformSize = {"maxUniformBufferBindingSize", 64 << 10};
constexpr Limit kStorageSize = {"maxStorageBufferBindingSize", 128 << 20};
constexpr Limit kBufferSize = {"maxBufferSize", 256 << 20};
constexpr Limit kVertexAttributes = {"maxVertexAttributes", 16};
constexpr Limit kInterStageVariables = {"maxInterStageShaderVariables", 16};
constexpr Limit kColorAttachments = {"maxColorAttachments", 8};
constexpr Limit kWorkgroupStorage = {"maxComputeWorkgroupStorageSize", 16384};
constexpr Limit kInvocations = {"maxComputeInvocationsPerWorkgroup", 256};
constexpr Limit kWorkgroupSize[] = {{"maxComputeWorkgroupSizeX", 256},
                                    {"maxComputeWorkgroupSizeY", 256},
                                    {"maxComputeWorkgroupSizeZ", 64}};

constexpr std::pair<wgsl::Extension, std::string_view> kFeatures[] = {
    {wgsl::kF16, "shader-f16"},
    {wgsl::kSubgroups, "subgroups"},
    {wgsl::kClipDistances, "clip-distances"},
    {wgsl::kDualSourceBlending, "dual-source-blending"},
    {wgsl::kPrimitiveIndex, "primitive-index"}};

// WGSL, "Language Extensions".
constexpr std::string_view kReadWriteTextures = "readonly_and_readwrite_storage_textures";
constexpr std::string_view kPacked = "packed_4x8_integer_dot_product";

struct Gated {
  std::string_view name;
  std::string_view language_feature;
};
constexpr Gated kBuiltinFunctions[] = {
    {"textureBarrier", kReadWriteTextures},
    {"dot4I8Packed", kPacked},
    {"dot4U8Packed", kPacked},
    {"pack4xI8", kPacked},
    {"pack4xU8", kPacked},
    {"pack4xI8Clamp", kPacked},
    {"pack4xU8Clamp", kPacked},
    {"unpack4xI8", kPacked},
    {"unpack4xU8", kPacked},
};
constexpr Gated kBuiltinValues[] = {
    {"subgroup_id", "subgroup_id"},
    {"num_subgroups", "subgroup_id"},
    {"global_invocation_index", "linear_indexing"},
    {"workgroup_index", "linear_indexing"},
};

// WebGPU, "Inter-Stage Builtins": as inputs of a fragment shader, each counts as a variable.
constexpr std::string_view kInterStageBuiltins[] = {
    "front_facing",    "sample_index",           "sample_mask",
    "primitive_index", "subgroup_invocation_id", "subgroup_size"};

void Need(Requirements& out, const Limit& limit, uint64_t value) {
  if (value <= limit.by_default) return;
  uint64_t& highest = out.limits[limit.name];
  highest = std::max(highest, value);
}

const Limit& CountedBy(const Binding& binding) {
  if (binding.kind == BindingKind::kSampler) return kSamplers;
  if (binding.kind == BindingKind::kTexture)
    return binding.resource->shape.format.empty() ? kSampledTextures : kStorageTextures;
  return binding.symbol->kind == SymbolKind::kUniform ? kUniformBuffers : kStorageBuffers;
}

// One more than the highest location.
uint64_t LocationsOf(std::span<const Port> ports) {
  uint64_t end = 0;
  for (const Port& port : ports) {
    if (port.io.builtin.empty()) end = std::max(end, uint64_t{port.io.location} + 1);
  }
  return end;
}

void AddVertexStage(Requirements& out, const EntryRecord& entry) {
  Need(out, kVertexAttributes, LocationsOf(entry.inputs));
  uint64_t variables = LocationsOf(entry.outputs);
  for (const Port& port : entry.outputs) {
    if (port.io.builtin == "clip_distances") variables += (port.type->count + 3) / 4;
  }
  Need(out, kInterStageVariables, variables);
}

void AddFragmentStage(Requirements& out, const EntryRecord& entry) {
  uint64_t variables = 0;
  for (const wgsl::Symbol* parameter : entry.function->parameters) {
    const std::string_view builtin = parameter->io->builtin;
    if (builtin.empty() || std::ranges::count(kInterStageBuiltins, builtin) != 0) ++variables;
  }
  Need(out, kInterStageVariables, std::max(variables, LocationsOf(entry.inputs)));
  Need(out, kColorAttachments, LocationsOf(entry.outputs));
}

void AddComputeStage(Requirements& out, const EntryRecord& entry, const Reach& reach) {
  uint64_t invocations = 1;
  for (size_t i = 0; i < entry.workgroup_size.size(); ++i) {
    Need(out, kWorkgroupSize[i], entry.workgroup_size[i]);
    invocations = std::min<uint64_t>(invocations * entry.workgroup_size[i], UINT32_MAX);
  }
  Need(out, kInvocations, invocations);
  uint64_t bytes = 0;
  for (const wgsl::Symbol* global : reach.globals) {
    if (global->kind == SymbolKind::kWorkgroup) bytes += (global->type->size + 15) / 16 * 16;
  }
  Need(out, kWorkgroupStorage, bytes);
}

}  // namespace

void Requirements::AddModule(const wgsl::Module& module) {
  for (const auto& [extension, feature] : kFeatures) {
    if ((module.extensions & extension) != 0) features.insert(feature);
  }
  // A helper is text. No name from the shader is in it, and none may be a built-in's.
  for (const wgsl::Helper& helper : module.helpers) {
    if (!helper.symbol->used) continue;
    for (const auto& [name, feature] : kBuiltinFunctions) {
      if (helper.text.find(name) != std::string_view::npos) language_features.insert(feature);
    }
  }
}

void Requirements::AddBinding(const Binding& binding) {
  const wgsl::Symbol& symbol = *binding.symbol;
  Need(*this, kBindGroups, uint64_t{symbol.group} + 1);
  Need(*this, kGroupsPlusVertexBuffers, uint64_t{symbol.group} + 1);
  Need(*this, kBindingsPerGroup, uint64_t{symbol.binding} + 1);
  if (binding.kind == BindingKind::kBuffer) {
    Need(*this, symbol.kind == SymbolKind::kUniform ? kUniformSize : kStorageSize,
         symbol.type->size);
    Need(*this, kBufferSize, symbol.type->size);
  } else if (&CountedBy(binding) == &kStorageTextures) {
    const wgsl::TextureShape& shape = binding.resource->shape;
    if (const std::string_view feature = RequiredFeature(shape); !feature.empty())
      features.insert(feature);
    if (shape.access != wgsl::Access::kWrite) language_features.insert(kReadWriteTextures);
    // WGSL's tier is about the format alone, whatever the access needs of the device.
    wgsl::TextureShape written = shape;
    written.access = wgsl::Access::kWrite;
    if (RequiredFeature(written) == "texture-formats-tier1")
      language_features.insert("texture_formats_tier1");
  }
}

void Requirements::AddImmediate(uint64_t size) {
  language_features.insert("immediate_address_space");
  Need(*this, kImmediateSize, size);
}

void Requirements::AddEntry(const EntryRecord& entry, const Reach& reach,
                            std::span<const Binding* const> bindings) {
  for (const auto& [name, feature] : kBuiltinFunctions) {
    if (reach.builtins.contains(name)) language_features.insert(feature);
  }
  for (const wgsl::Symbol* parameter : entry.function->parameters) {
    for (const auto& [name, feature] : kBuiltinValues) {
      if (parameter->io->builtin == name) language_features.insert(feature);
    }
  }
  std::map<const Limit*, uint64_t> counts;
  for (const Binding* binding : bindings) ++counts[&CountedBy(*binding)];
  for (const auto& [limit, count] : counts) Need(*this, *limit, count);

  if (entry.function->stage == Stage::kVertex) AddVertexStage(*this, entry);
  if (entry.function->stage == Stage::kFragment) AddFragmentStage(*this, entry);
  if (entry.function->stage == Stage::kCompute) AddComputeStage(*this, entry, reach);
}

}  // namespace spv2wgsl::interface
