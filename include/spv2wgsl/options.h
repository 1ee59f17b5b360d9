// What a translation can be told. The command, the options file and this struct offer the same.
#ifndef SPV2WGSL_OPTIONS_H_
#define SPV2WGSL_OPTIONS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "spv2wgsl/export.h"

namespace spv2wgsl {

/// A Vulkan (set, binding) or a WebGPU (group, binding).
struct Slot {
  uint32_t group = 0;
  uint32_t binding = 0;

  friend auto operator<=>(const Slot&, const Slot&) = default;
};

/// Where the sampler half of a combined image sampler at (set, N) goes.
enum class SamplerRule {
  kOffset,         ///< (set, N + sampler_offset)
  kAfterTexture,   ///< Every sampler at 2N + 1, everything else at 2N.
  kBeforeTexture,  ///< Every texture at 2N + 1, everything else at 2N.
  kGroup,          ///< (set + sampler_group_offset, N)
};

enum class AddressMode { kClampToEdge, kRepeat, kMirrorRepeat };
enum class Filter { kNearest, kLinear };

/// The sampler that the host will bind, with the defaults of a GPUSamplerDescriptor.
struct SamplerState {
  AddressMode address_mode_u = AddressMode::kClampToEdge;
  AddressMode address_mode_v = AddressMode::kClampToEdge;
  AddressMode address_mode_w = AddressMode::kClampToEdge;
  Filter mag_filter = Filter::kNearest;
  Filter min_filter = Filter::kNearest;
  Filter mipmap_filter = Filter::kNearest;
  float lod_min_clamp = 0;
  float lod_max_clamp = 32;
  uint32_t max_anisotropy = 1;
};

/// Settings for the resource at one Vulkan slot. An array's elements take consecutive bindings.
struct ResourceOptions {
  Slot from;
  std::optional<Slot> to;
  std::optional<Slot> sampler_to;  ///< For the sampler half of a combined image sampler.
  std::string format;              ///< The WGSL texel format of a formatless storage image.
  std::optional<SamplerState> sampler;
  std::optional<uint32_t>
      length;  ///< The texels of a texel buffer, or the elements of a runtime array.
};

enum class PushConstantSpace { kUniform, kStorage, kImmediate };

/// The WGSL extensions that the target has. Each is enabled only if the module needs it.
struct Extensions {
  bool f16 = true;
  bool subgroups = true;
  bool clip_distances = true;
  bool dual_source_blending = true;
  bool primitive_index = true;
};

/// Input past one of these is refused before the validator runs.
struct Limits {
  uint32_t module_bytes = 16U << 20;
  uint32_t id_bound = 1U << 20;
  uint32_t control_flow_depth = 200;
  uint32_t type_depth = 32;
  uint32_t constant_scalars = 1U << 20;  ///< In one constant, written out in full.
  uint32_t array_length = 1U << 28;
  uint32_t output_bytes = 64U << 20;
};

struct Options {
  std::string entry_point;  ///< Translate only the entry points of this name; empty for all.
  bool validate = true;     ///< Turn this off only for modules that are known to be valid.
  bool strict = false;      ///< Refuse whatever would get a warning.
  bool reflect = false;     ///< Fill `Result::reflection`.

  SamplerRule sampler_rule = SamplerRule::kOffset;
  uint32_t sampler_offset = 500;
  uint32_t sampler_group_offset = 1;
  std::vector<ResourceOptions> resources;
  bool keep_unused_resources = false;
  std::string storage_format;  ///< For formatless storage images that `resources` does not name.

  PushConstantSpace push_constants = PushConstantSpace::kUniform;
  std::optional<Slot> push_constant_slot;   ///< (0, 999) by default.
  std::optional<Slot> draw_parameter_slot;  ///< (0, 998) by default.

  /// Fixes specialization constants. The key is a SpecId in decimal, or a name. The value is
  /// "true", "false", an integer or a floating-point number.
  std::map<std::string, std::string> constants;

  bool flip_y = false;        ///< Negate the y of the position that a vertex shader writes.
  bool pad_varyings = false;  ///< Give every varying four components, in both stages.
  /// The arguments of `@interpolate` by varying location, such as "flat" or "linear, centroid".
  std::map<uint32_t, std::string> interpolation;

  Extensions extensions;
  Limits limits;

  /// The codes of the approximations to accept, each with its warning, or "all".
  std::set<std::string> allow;

  // What the host will do. A module that can see one of these is refused without it.
  std::optional<SamplerState> sampler;   ///< For the samplers that `resources` does not describe.
  std::optional<uint32_t> sample_count;  ///< Of the render targets: 1 or 4.
  std::optional<uint32_t> work_dimensions;  ///< What a kernel's get_work_dim() gives: 1 to 3.
};

/// Applies the keys of an options file to `options`. On failure, returns a message that names the
/// key, and leaves `options` as it was.
SPV2WGSL_EXPORT std::optional<std::string> ParseOptions(std::string_view json, Options& options);

}  // namespace spv2wgsl

#endif  // SPV2WGSL_OPTIONS_H_
