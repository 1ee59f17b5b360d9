// Slots, buffer types and varyings: what a host binds by. test/exec runs the results.
#include <gmock/gmock.h>

#include <string>

#include "absl/strings/str_replace.h"
#include "support/translate.h"

namespace spv2wgsl::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// Samples element 1 of `albedo[2]` at (1, 3), and `detail` at (1, `binding`).
Fragment TwoTextures(int binding = 4) {
  return {.annotations = R"(OpName %albedo "albedo"
                            OpName %detail "detail"
                            OpDecorate %albedo DescriptorSet 1
                            OpDecorate %albedo Binding 3
                            OpDecorate %detail DescriptorSet 1
                            OpDecorate %detail Binding )" +
                         std::to_string(binding),
          .declarations = R"(%image = OpTypeImage %float 2D 0 0 0 1 Unknown
                             %combined = OpTypeSampledImage %image
                             %pair = OpTypeArray %combined %u2
                             %to_one = OpTypePointer UniformConstant %combined
                             %to_pair = OpTypePointer UniformConstant %pair
                             %albedo = OpVariable %to_pair UniformConstant
                             %detail = OpVariable %to_one UniformConstant)",
          .body = R"(%p = OpAccessChain %to_one %albedo %u1
                     %a = OpLoad %combined %p
                     %d = OpLoad %combined %detail
                     %x = OpImageSampleImplicitLod %v4 %a %uv
                     %y = OpImageSampleImplicitLod %v4 %d %uv
                     %sum = OpFAdd %v4 %x %y
                     OpStore %color %sum)"};
}

auto Binds(int group, int binding, const std::string& name) {
  return HasSubstr("@group(" + std::to_string(group) + ") @binding(" + std::to_string(binding) +
                   ") var " + name + ":");
}

TEST(Slots, DefaultsDependOnTheResourceAlone) {
  EXPECT_THAT(
      TwoTextures().Wgsl(),
      AllOf(Binds(1, 4, "detail"), Binds(1, 504, "detail_sampler"), Binds(1, 149, "albedo_1"),
            Binds(1, 649, "albedo_1_sampler"), Not(HasSubstr("albedo_0"))));
  EXPECT_THAT(Codes(TwoTextures().Translate()), IsEmpty());
}

TEST(Slots, FollowEachSamplerRule) {
  EXPECT_THAT(TwoTextures().Wgsl({.sampler_rule = SamplerRule::kAfterTexture}),
              AllOf(Binds(1, 8, "detail"), Binds(1, 9, "detail_sampler")));
  EXPECT_THAT(TwoTextures().Wgsl({.sampler_rule = SamplerRule::kBeforeTexture}),
              AllOf(Binds(1, 9, "detail"), Binds(1, 8, "detail_sampler")));
  EXPECT_THAT(TwoTextures().Wgsl({.sampler_offset = 16}), Binds(1, 20, "detail_sampler"));
  EXPECT_THAT(TwoTextures().Wgsl({.sampler_rule = SamplerRule::kGroup}),
              Binds(2, 4, "detail_sampler"));
}

TEST(Slots, AMappedArrayTakesConsecutiveBindings) {
  const Options options = {.resources = {{{1, 3}, Slot{0, 10}, Slot{2, 0}}}};
  EXPECT_THAT(TwoTextures().Wgsl(options),
              AllOf(Binds(0, 11, "albedo_1"), Binds(2, 1, "albedo_1_sampler")));
}

TEST(Slots, AnAddedResourceYieldsToADeclaredOne) {
  const Result result = TwoTextures(149).Translate();
  EXPECT_THAT(result.wgsl, AllOf(Binds(1, 149, "detail"), Binds(1, 997, "albedo_1")));
  EXPECT_THAT(Codes(result), ElementsAre("binding-moved", "binding-moved"));
  EXPECT_FALSE(TwoTextures(149).Translate({.strict = true}).ok);
}

TEST(Slots, AClashNamesBothResources) {
  const Result result = TwoTextures().Translate({.resources = {{{1, 3}, Slot{1, 3}}}});
  ASSERT_THAT(Codes(result), ElementsAre("binding-clash", "binding-moved"));
  EXPECT_THAT(result.diagnostics[0].message, AllOf(HasSubstr("albedo_1"), HasSubstr("detail")));
}

TEST(Slots, UnusedResourcesStayOnRequest) {
  EXPECT_THAT(TwoTextures().Wgsl({.keep_unused_resources = true}), Binds(1, 3, "albedo_0"));
}

// Reads `a[1]` of a nameless block `Params { float a[2]; }`.
Fragment Block(const std::string& storage, int offset, int stride) {
  const auto fill = [&](const char* text) {
    return absl::StrReplaceAll(
        text, {{"$S", storage}, {"$O", std::to_string(offset)}, {"$A", std::to_string(stride)}});
  };
  return {.annotations = fill(R"(OpName %Params "Params"
                                 OpMemberName %Params 0 "a"
                                 OpDecorate %Params Block
                                 OpDecorate %array ArrayStride $A
                                 OpMemberDecorate %Params 0 Offset $O
                                 )") +
                         (storage == "PushConstant"
                              ? ""
                              : "OpDecorate %b DescriptorSet 0\nOpDecorate %b Binding 2"),
          .declarations = fill(R"(%array = OpTypeArray %float %u2
                                  %Params = OpTypeStruct %array
                                  %to_block = OpTypePointer $S %Params
                                  %to_float = OpTypePointer $S %float
                                  %b = OpVariable %to_block $S)"),
          .body = R"(%p = OpAccessChain %to_float %b %u0 %u1
                     %x = OpLoad %float %p
                     %splat = OpCompositeConstruct %v4 %x %x %x %x
                     OpStore %color %splat)"};
}

TEST(Buffers, APlainLayoutKeepsItsTypeAndTakesItsName) {
  EXPECT_THAT(Block("StorageBuffer", 0, 4).Wgsl(),
              AllOf(HasSubstr("var<storage> params: Params;"), HasSubstr("params.a[1]")));
}

TEST(Buffers, GapsAndStridesArePadded) {
  EXPECT_THAT(Block("Uniform", 32, 16).Wgsl(),
              AllOf(HasSubstr("@size(32) padding: u32"), HasSubstr("@size(16) value: f32"),
                    HasSubstr("params.a[1].value")));
}

TEST(Buffers, ATightUniformArrayIsWords) {
  EXPECT_THAT(Block("Uniform", 16, 4).Wgsl(),
              AllOf(HasSubstr("array<vec4u, 2>"), HasSubstr("bitcast<f32>(params[1].y)")));
}

TEST(Buffers, PushConstantsGoWhereTheOptionsSay) {
  const Fragment shader = Block("PushConstant", 0, 4);
  EXPECT_THAT(shader.Wgsl(), HasSubstr("@group(0) @binding(999) var<uniform> params"));
  EXPECT_THAT(shader.Wgsl({.push_constants = PushConstantSpace::kStorage,
                           .push_constant_slot = Slot{3, 1}}),
              HasSubstr("@group(3) @binding(1) var<storage> params: Params"));
  EXPECT_THAT(shader.Wgsl({.push_constants = PushConstantSpace::kImmediate}),
              AllOf(HasSubstr("\nvar<immediate> params"), HasSubstr("bitcast<f32>(params.m1)")));
}

Fragment Varying(const std::string& decoration) {
  return {.interface = "%in",
          .annotations = "OpName %in \"in\"\nOpDecorate %in Location 3\n" + decoration,
          .declarations = "%input = OpTypePointer Input %v2\n%in = OpVariable %input Input",
          .body = "%x = OpLoad %v2 %in\n%y = OpCompositeConstruct %v4 %x %uv\nOpStore %color %y"};
}

TEST(Varyings, AComponentDecorationMeansFourComponents) {
  EXPECT_THAT(Varying("").Wgsl(), HasSubstr("@location(3) in: vec2f"));
  EXPECT_THAT(Varying("OpDecorate %in Component 2").Wgsl(),
              AllOf(HasSubstr("@location(3) in: vec4f"), HasSubstr("in.zw")));
}

TEST(Varyings, OptionsMakeStagesAgree) {
  EXPECT_THAT(Varying("").Wgsl({.pad_varyings = true, .interpolation = {{3, "flat"}}}),
              AllOf(HasSubstr("@location(3) @interpolate(flat) in: vec4f"), HasSubstr("in.xy")));
}

TEST(Varyings, AnInterpolationThatIsNotWgslIsAnError) {
  EXPECT_THAT(Codes(Varying("").Translate({.interpolation = {{3, "flat) @x("}}})),
              ElementsAre("option"));
}

}  // namespace
}  // namespace spv2wgsl::test
