#include <gmock/gmock.h>

#include <string>
#include <utility>

#include "support/assemble.h"
#include "support/translate.h"

namespace spv2wgsl::validate {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr char kDeclarations[] = R"(%bool = OpTypeBool
%true = OpConstantTrue %bool
%m2 = OpTypeMatrix %v2 2
%matrix = OpConstantComposite %m2 %uv %uv
%Pair = OpTypeStruct %float %uint
%pair = OpConstantComposite %Pair %f0 %u1
%ptr_Pair = OpTypePointer Private %Pair
%ptr_float = OpTypePointer Private %float
%global = OpVariable %ptr_Pair Private
%Image = OpTypeImage %float 2D 0 0 0 1 Unknown
%Texture = OpTypeSampledImage %Image
%ptr_Texture = OpTypePointer UniformConstant %Texture
%texture = OpVariable %ptr_Texture UniformConstant
)";

test::Fragment Shader(const std::string& declarations, const std::string& body) {
  return {.capabilities = "%glsl = OpExtInstImport \"GLSL.std.450\"",
          .annotations = "OpDecorate %texture DescriptorSet 0\nOpDecorate %texture Binding 0",
          .declarations = kDeclarations + declarations,
          .body = "%t = OpLoad %Texture %texture\n" + body};
}

// An instruction that is valid, and the same with one fault.
struct Row {
  std::string sound;
  std::string faulty;
};

void ExpectToTellApart(const test::Fragment& sound, const test::Fragment& faulty) {
  EXPECT_EQ(sound.Wgsl({.validate = false, .allow = {"all"}}), sound.Wgsl({.allow = {"all"}}));
  for (const bool validate : {true, false}) {
    Result result = faulty.Translate({.validate = validate, .allow = {"all"}});
    std::erase_if(result.diagnostics, [](const Diagnostic& diagnostic) {
      return diagnostic.severity != Diagnostic::Severity::kError;
    });
    EXPECT_THAT(test::Codes(result), ElementsAre("invalid"));
  }
}

TEST(Checks, AgreeWithTheValidatorOnInstructions) {
  const Row rows[] = {
      {"%x = OpIAdd %uint %u1 %u2", "%x = OpIAdd %uint %u1 %f0"},
      {"%x = OpFAdd %v2 %uv %uv", "%x = OpFAdd %v2 %uv %f0"},
      {"%x = OpFNegate %float %f0", "%x = OpFNegate %float %x"},
      {"%x = OpFNegate %float %f0", "%x = OpFNegate %float %float"},
      {"%x = OpCopyObject %float %f0", "%x = OpCopyObject %f0 %f0"},
      {"%x = OpIEqual %bool %u1 %u2", "%x = OpIEqual %uint %u1 %u2"},
      {"%x = OpSelect %uint %true %u1 %u2", "%x = OpSelect %uint %u0 %u1 %u2"},
      {"%x = OpMatrixTimesVector %v2 %matrix %uv", "%x = OpMatrixTimesVector %v4 %matrix %uv"},
      {"%x = OpBitcast %uint %f0", "%x = OpBitcast %uint %uv"},
      {"%x = OpVectorShuffle %v2 %uv %uv 0 3", "%x = OpVectorShuffle %v2 %uv %uv 0 4"},
      {"%x = OpCompositeConstruct %v4 %uv %uv", "%x = OpCompositeConstruct %v4 %uv %f0"},
      {"%x = OpCompositeConstruct %Pair %f0 %u0", "%x = OpCompositeConstruct %Pair %f0"},
      {"%x = OpCompositeExtract %uint %pair 1", "%x = OpCompositeExtract %uint %pair 2"},
      {"%x = OpCompositeInsert %Pair %u0 %pair 1", "%x = OpCompositeInsert %Pair %u0 %pair 0"},
      {"%x = OpAccessChain %ptr_float %global %u0", "%x = OpAccessChain %ptr_float %global %u1"},
      {"%x = OpLoad %Pair %global", "%x = OpLoad %Pair %pair"},
      {"OpStore %global %pair", "OpStore %global %f0"},
      {"%x = OpExtInst %float %glsl Length %uv", "%x = OpExtInst %float %glsl Length %u1"},
      {"%x = OpExtInst %v2 %glsl Pow %uv %uv", "%x = OpExtInst %v2 %glsl Cross %uv %uv"},
      {"%x = OpImageSampleImplicitLod %v4 %t %uv", "%x = OpImageSampleImplicitLod %v4 %t %f0"},
      {"%x = OpImageSampleExplicitLod %v4 %t %uv Grad %uv %uv",
       "%x = OpImageSampleExplicitLod %v4 %t %uv Grad %uv %f0"},
      {"OpReturn\n%dead = OpLabel", "OpReturnValue %f0\n%dead = OpLabel"},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(row.faulty);
    ExpectToTellApart(Shader("", row.sound), Shader("", row.faulty));
  }
}

TEST(Checks, AgreeWithTheValidatorOnDeclarations) {
  const Row rows[] = {
      {"%x = OpTypeVector %uint 4", "%x = OpTypeVector %v2 2"},
      {"%x = OpTypeArray %uint %u2", "%x = OpTypeArray %uint %f0"},
      {"%x = OpTypeStruct %uint", "%x = OpTypeStruct %void"},
      {"%x = OpTypePointer Private %uint", "%x = OpTypePointer Private %x"},
      {"%x = OpConstantFalse %bool", "%x = OpConstantFalse %uint"},
      {"%x = OpConstantComposite %v2 %f0 %f0", "%x = OpConstantComposite %v2 %f0 %f0 %f0"},
      {"%x = OpVariable %ptr_float Private %f0", "%x = OpVariable %ptr_float Private %u0"},
      {"%x = OpVariable %ptr_float Private", "%x = OpVariable %ptr_float Output"},
      // The validator overlooks these.
      {"%x = OpUndef %Pair", "%List = OpTypeRuntimeArray %uint\n%x = OpUndef %List"},
      {"%x = OpSpecConstantOp %uint IAdd %u1 %u2", "%x = OpSpecConstantOp %uint IAdd %u1 %uv"},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(row.faulty);
    ExpectToTellApart(Shader(row.sound, ""), Shader(row.faulty, ""));
  }
}

TEST(Checks, SeeTheElementsOfAnArrayWithASpecializedLength) {
  const std::string array =
      "%length = OpSpecConstant %uint 2\n%List = OpTypeArray %float %length\n";
  ExpectToTellApart(Shader(array, "%x = OpCompositeConstruct %List %f0 %f0"),
                    Shader(array, "%x = OpCompositeConstruct %List %f0 %u0"));
  for (const char* op : {"OpConstantComposite", "OpSpecConstantComposite"}) {
    ExpectToTellApart(Shader(array + "%x = " + op + " %List %f0 %f0", ""),
                      Shader(array + "%x = " + op + " %List %f0 %u0", ""));
  }
}

TEST(Checks, CountTheElementsOfAnArrayOnceItsLengthIsSpecialized) {
  const std::string array =
      "%length = OpSpecConstant %uint 2\n%List = OpTypeArray %float %length\n";
  const std::string use = "\n%last = OpCompositeExtract %float %x 1";
  for (test::Fragment shader : {Shader(array, "%x = OpCompositeConstruct %List %f0 %f0" + use),
                                Shader(array + "%x = OpConstantComposite %List %f0 %f0", use)}) {
    shader.annotations += "\nOpDecorate %length SpecId 0";
    EXPECT_TRUE(shader.Translate().ok);
    const Result longer = shader.Translate({.constants = {{"0", "3"}}});
    ASSERT_FALSE(longer.ok);
    EXPECT_EQ(longer.diagnostics.back().message, "an array of length 3 is given 2 elements");
  }
}

TEST(Checks, AgreeWithTheValidatorOnBuiltIns) {
  const auto reading = [](const std::string& builtin, const std::string& type) {
    return test::Fragment{.capabilities = "OpCapability SampleRateShading",
                          .interface = "%in",
                          .annotations = "OpDecorate %in Flat\nOpDecorate %in BuiltIn " + builtin,
                          .declarations = R"(%bool = OpTypeBool
%int = OpTypeInt 32 1
%Words = OpTypeArray %uint %u1
%Floats = OpTypeArray %float %u1
%input = OpTypePointer Input )" + type + "\n%in = OpVariable %input Input",
                          .body = "%x = OpLoad " + type + " %in"};
  };
  const std::pair<std::string, Row> rows[] = {
      {"FragCoord", {"%v4", "%v2"}},        {"PointCoord", {"%v2", "%v4"}},
      {"FrontFacing", {"%bool", "%float"}}, {"HelperInvocation", {"%bool", "%uint"}},
      {"SampleId", {"%int", "%float"}},     {"SampleId", {"%uint", "%Words"}},
      {"SampleMask", {"%Words", "%uint"}},  {"SampleMask", {"%Words", "%Floats"}}};
  for (const auto& [builtin, types] : rows) {
    SCOPED_TRACE(builtin + " " + types.faulty);
    ExpectToTellApart(reading(builtin, types.sound), reading(builtin, types.faulty));
  }
}

TEST(Checks, LetARepeatedNumericTypePass) {
  const test::Fragment shader =
      Shader("%real = OpTypeFloat 32\n%one = OpConstant %real 1",
             "%x = OpCompositeConstruct %v4 %f0 %one %uv\nOpStore %color %x");
  EXPECT_FALSE(shader.Translate().ok);
  EXPECT_THAT(shader.Wgsl({.validate = false}), HasSubstr("vec4f(0.0, 1.0, vec2f("));
}

TEST(Checks, KeepEachStageToWhatItMayDo) {
  for (const char* body : {"OpKill", "%x = OpDPdx %float %f\nOpReturn"}) {
    const std::string text =
        test::ComputeShader("%entry = OpLabel\n" + std::string(body), "%f = OpConstant %float 1");
    EXPECT_THAT(test::Codes(TranslateFileContents(text, {.validate = false})),
                ElementsAre("invalid"));
  }
  const test::Fragment barrier = Shader("", "OpControlBarrier %u2 %u2 %u0");
  EXPECT_THAT(test::Codes(barrier.Translate({.validate = false})), ElementsAre("invalid"));
}

}  // namespace
}  // namespace spv2wgsl::validate
