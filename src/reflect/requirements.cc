#include "reflect/requirements.h"

#include <algorithm>

#include "target/formats.h"
#include "target/limits.h"

namespace spv2wgsl::reflect {
namespace {

using interface::Binding;
using interface::BindingKind;
using interface::Entry;
using interface::Port;
using interface::Space;
using target::Limit;

void Need(Requirements& out, const Limit& limit, uint64_t value) {
  if (value <= limit.by_default) return;
  uint64_t& highest = out.limits[limit.name];
  highest = std::max(highest, value);
}

const Limit& CountedBy(const Binding& binding) {
  if (binding.kind == BindingKind::kSampler) return target::kSamplers;
  if (binding.kind == BindingKind::kTexture)
    return binding.resource->shape.format.empty() ? target::kSampledTextures
                                                  : target::kStorageTextures;
  return binding.space == Space::kUniform ? target::kUniformBuffers : target::kStorageBuffers;
}

// One more than the highest location.
uint64_t LocationsOf(std::span<const Port> ports) {
  uint64_t end = 0;
  for (const Port& port : ports) {
    if (port.io.builtin == nullptr) end = std::max(end, uint64_t{port.io.location} + 1);
  }
  return end;
}

void AddVertexStage(Requirements& out, const Entry& entry) {
  Need(out, target::kVertexAttributes, LocationsOf(entry.inputs));
  uint64_t variables = LocationsOf(entry.outputs);
  for (const Port& port : entry.outputs) {
    if (port.io.builtin == &target::builtin::kClipDistances)
      variables += (port.type->count + 3) / 4;
  }
  Need(out, target::kInterStageVariables, variables);
}

void AddFragmentStage(Requirements& out, const Entry& entry) {
  const auto variables =
      static_cast<uint64_t>(std::ranges::count_if(entry.inputs, [](const Port& port) {
        return port.io.builtin == nullptr || port.io.builtin->takes_a_variable;
      }));
  Need(out, target::kInterStageVariables, std::max(variables, LocationsOf(entry.inputs)));
  Need(out, target::kColorAttachments, LocationsOf(entry.outputs));
}

void AddComputeStage(Requirements& out, const Entry& entry) {
  uint64_t invocations = 1;
  for (size_t i = 0; i < entry.workgroup_size.size(); ++i) {
    Need(out, target::kWorkgroupSize[i], entry.workgroup_size[i]);
    invocations = std::min<uint64_t>(invocations * entry.workgroup_size[i], UINT32_MAX);
  }
  Need(out, target::kInvocations, invocations);
  Need(out, target::kWorkgroupStorage, entry.workgroup_bytes);
}

}  // namespace

Requirements::Requirements(const interface::Plan& plan)
    : language_features(plan.language_features) {
  for (const target::ExtensionInfo& info : target::kExtensions) {
    if ((plan.extensions & info.extension) != 0) features.insert(info.feature);
  }
}

void Requirements::AddBinding(const Binding& binding) {
  Need(*this, target::kBindGroups, uint64_t{binding.slot.group} + 1);
  Need(*this, target::kGroupsPlusVertexBuffers, uint64_t{binding.slot.group} + 1);
  Need(*this, target::kBindingsPerGroup, uint64_t{binding.slot.binding} + 1);
  if (binding.kind == BindingKind::kBuffer) {
    Need(*this, binding.space == Space::kUniform ? target::kUniformSize : target::kStorageSize,
         binding.type->size);
    Need(*this, target::kBufferSize, binding.type->size);
  } else if (&CountedBy(binding) == &target::kStorageTextures) {
    const target::TextureShape& shape = binding.resource->shape;
    const target::TexelFormat& format = *target::FindTexelFormat(shape.format);
    if (const std::string_view feature = format.FeatureFor(shape.access); !feature.empty())
      features.insert(feature);
    if (shape.access != target::Access::kWrite)
      language_features.insert(target::kReadWriteTextures);
    // WGSL's tier is about the format alone, whatever the access needs of the device.
    if ((format.support & target::TexelFormat::kNeedsTier1) != 0)
      language_features.insert(target::kTier1Formats);
  }
}

void Requirements::AddImmediate(uint64_t size) {
  language_features.insert(target::kImmediateAddressSpace);
  Need(*this, target::kImmediateSize, size);
}

void Requirements::AddEntry(const Entry& entry, std::span<const Binding* const> bindings) {
  for (const Port& input : entry.inputs) {
    if (input.io.builtin != nullptr && !input.io.builtin->language_feature.empty())
      language_features.insert(input.io.builtin->language_feature);
  }
  std::map<const Limit*, uint64_t> counts;
  for (const Binding* binding : bindings) ++counts[&CountedBy(*binding)];
  for (const auto& [limit, count] : counts) Need(*this, *limit, count);

  if (entry.stage == target::Stage::kVertex) AddVertexStage(*this, entry);
  if (entry.stage == target::Stage::kFragment) AddFragmentStage(*this, entry);
  if (entry.stage == target::Stage::kCompute) AddComputeStage(*this, entry);
}

}  // namespace spv2wgsl::reflect
