// The stages of a pipeline, and what passes in and out of them.
#ifndef SPV2WGSL_TARGET_STAGES_H_
#define SPV2WGSL_TARGET_STAGES_H_

#include <cstdint>
#include <string_view>

#include "target/features.h"
#include "target/types.h"

namespace spv2wgsl::target {

enum class Stage : uint8_t { kNone, kVertex, kFragment, kCompute };

// WGSL, "Built-in Inputs and Outputs". Each is known by its address.
struct BuiltinValue {
  std::string_view name;
  TypeKind scalar = TypeKind::kU32;
  uint32_t width = 1;
  uint8_t extension = 0;
  std::string_view language_feature = {};
  bool is_uniform = false;        // To WGSL's uniformity analysis, in a compute shader.
  bool takes_a_variable = false;  // As a fragment's input, it counts as an inter-stage variable.
};

namespace builtin {
inline constexpr BuiltinValue kPosition = {"position", TypeKind::kF32, 4};
inline constexpr BuiltinValue kVertexIndex = {"vertex_index"};
inline constexpr BuiltinValue kInstanceIndex = {"instance_index"};
inline constexpr BuiltinValue kClipDistances = {"clip_distances", TypeKind::kF32, 1,
                                                target::kClipDistances};
inline constexpr BuiltinValue kFrontFacing = {
    .name = "front_facing", .scalar = TypeKind::kBool, .takes_a_variable = true};
inline constexpr BuiltinValue kFragDepth = {"frag_depth", TypeKind::kF32};
inline constexpr BuiltinValue kSampleIndex = {.name = "sample_index", .takes_a_variable = true};
inline constexpr BuiltinValue kSampleMask = {.name = "sample_mask", .takes_a_variable = true};
inline constexpr BuiltinValue kPrimitiveIndex = {
    .name = "primitive_index", .extension = target::kPrimitiveIndex, .takes_a_variable = true};
inline constexpr BuiltinValue kLocalInvocationId = {.name = "local_invocation_id", .width = 3};
inline constexpr BuiltinValue kLocalInvocationIndex = {"local_invocation_index"};
inline constexpr BuiltinValue kGlobalInvocationId = {.name = "global_invocation_id", .width = 3};
inline constexpr BuiltinValue kWorkgroupId = {
    .name = "workgroup_id", .width = 3, .is_uniform = true};
inline constexpr BuiltinValue kNumWorkgroups = {
    .name = "num_workgroups", .width = 3, .is_uniform = true};
inline constexpr BuiltinValue kSubgroupSize = {
    .name = "subgroup_size", .extension = kSubgroups, .is_uniform = true, .takes_a_variable = true};
inline constexpr BuiltinValue kSubgroupInvocationId = {
    .name = "subgroup_invocation_id", .extension = kSubgroups, .takes_a_variable = true};
inline constexpr BuiltinValue kSubgroupId = {
    .name = "subgroup_id", .extension = kSubgroups, .language_feature = kSubgroupIdentity};
inline constexpr BuiltinValue kNumSubgroups = {.name = "num_subgroups",
                                               .extension = kSubgroups,
                                               .language_feature = kSubgroupIdentity,
                                               .is_uniform = true};
}  // namespace builtin

// WGSL, "Interpolation".
struct Interpolation {
  enum Kind : uint8_t { kPerspective, kLinear, kFlat };
  enum Place : uint8_t { kCenter, kCentroid, kSample };

  std::string_view text;  // The arguments of `@interpolate`; empty for the default.
  Kind kind = kPerspective;
  Place place = kCenter;
};

// The shortest spelling of each comes first.
inline constexpr Interpolation kInterpolations[] = {
    {"perspective"},
    {"perspective, center"},
    {"perspective, centroid", Interpolation::kPerspective, Interpolation::kCentroid},
    {"perspective, sample", Interpolation::kPerspective, Interpolation::kSample},
    {"linear", Interpolation::kLinear},
    {"linear, center", Interpolation::kLinear},
    {"linear, centroid", Interpolation::kLinear, Interpolation::kCentroid},
    {"linear, sample", Interpolation::kLinear, Interpolation::kSample},
    {"flat", Interpolation::kFlat},
    {"flat, first", Interpolation::kFlat},
    {"flat, either", Interpolation::kFlat},
};

constexpr Interpolation InterpolationOf(Interpolation::Kind kind,
                                        Interpolation::Place place = Interpolation::kCenter) {
  const bool is_default = kind == Interpolation::kPerspective && place == Interpolation::kCenter;
  for (const Interpolation& each : kInterpolations) {
    if (!is_default && each.kind == kind && each.place == place) return each;
  }
  return {};
}

// Null if WGSL has no such arguments.
constexpr const Interpolation* FindInterpolation(std::string_view text) {
  for (const Interpolation& each : kInterpolations) {
    if (each.text == text) return &each;
  }
  return nullptr;
}

// What an entry point's parameter or result is connected to.
struct IoAttributes {
  const BuiltinValue* builtin = nullptr;  // If null, `location` applies.
  uint32_t location = 0;
  Interpolation interpolation;
  int blend_src = -1;
  bool invariant = false;
};

}  // namespace spv2wgsl::target

#endif  // SPV2WGSL_TARGET_STAGES_H_
