// Refusals, warnings and overrides. test/exec runs what is translated.
#include <gmock/gmock.h>

#include "support/translate.h"

namespace spv2wgsl::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kSplat[] = "\n%splat = OpCompositeConstruct %v4 %x %x %x %x\nOpStore %color %splat";

auto Says(const char* text) { return Field(&Diagnostic::message, HasSubstr(text)); }

TEST(Refusals, WhatIsOnlyDeclaredIsNoObstacle) {
  const Fragment shader = {
      .capabilities = "OpCapability Float64\nOpCapability Float16",
      .declarations =
          "%double = OpTypeFloat 64\n%half = OpTypeFloat 16\n%d = OpConstant %double 1"};
  EXPECT_THAT(shader.Wgsl({.strict = true}),
              AllOf(HasSubstr("@fragment"), Not(HasSubstr("enable"))));
}

TEST(Refusals, OneRunNamesEveryFeature) {
  const Result result =
      Fragment{.capabilities = "OpCapability Float64\nOpCapability Geometry",
               .interface = "%layer",
               .annotations = "OpDecorate %layer BuiltIn Layer\nOpDecorate %layer Flat",
               .declarations = R"(%double = OpTypeFloat 64
                                                    %input = OpTypePointer Input %uint
                                                    %layer = OpVariable %input Input)",
               .body = std::string(R"(%n = OpLoad %uint %layer
                                                        %d = OpConvertUToF %double %n
                                                        %x = OpFConvert %float %d)") +
                       kSplat}
          .Translate();
  EXPECT_FALSE(result.ok);
  EXPECT_EQ(result.wgsl, "");
  ASSERT_THAT(result.diagnostics, ElementsAre(Says("Layer"), Says("Float64")));
  EXPECT_THAT(result.diagnostics[1].instruction, HasSubstr("OpConvertUToF"));
  EXPECT_NE(result.diagnostics[1].hint, "");
}

TEST(Refusals, AnExtensionThatTheTargetLacksIsNamed) {
  const Fragment shader = {.capabilities = "OpCapability Float16",
                           .declarations = "%half = OpTypeFloat 16\n%h = OpConstant %half 1.5",
                           .body = std::string("%x = OpFConvert %float %h") + kSplat};
  EXPECT_THAT(shader.Wgsl(), HasSubstr("enable f16;"));
  EXPECT_THAT(shader.Translate({.extensions = {.f16 = false}}).diagnostics,
              ElementsAre(Says("'f16'")));
}

TEST(Refusals, AMissingEntryPointListsTheOthers) {
  const Result result = Fragment().Translate({.entry_point = "other"});
  ASSERT_THAT(Codes(result), ElementsAre("entry-point"));
  EXPECT_THAT(result.diagnostics[0].hint, HasSubstr("'main'"));
}

TEST(Refusals, OutputPastTheLimit) {
  EXPECT_THAT(Fragment().Translate({.limits = {.output_bytes = 20}}).diagnostics,
              ElementsAre(Says("output_bytes")));
}

TEST(Approximations, AreRefusedUnlessAllowedAndThenWarn) {
  const Fragment shader = {
      .interface = "%point",
      .annotations = "OpDecorate %point BuiltIn PointCoord",
      .declarations = "%input = OpTypePointer Input %v2\n%point = OpVariable %input Input",
      .body = std::string("%p = OpLoad %v2 %point\n%x = OpCompositeExtract %float %p 0") + kSplat};
  EXPECT_FALSE(shader.Translate().ok);
  const Result result = shader.Translate({.reflect = true, .allow = {"point-coord"}});
  EXPECT_THAT(Codes(result), ElementsAre("point-coord"));
  EXPECT_THAT(result.wgsl, HasSubstr("vec4f(0.5)"));
  EXPECT_THAT(result.reflection, HasSubstr("point-coord"));
  EXPECT_FALSE(shader.Translate({.strict = true, .allow = {"point-coord"}}).ok);
}

Fragment Specialized(const std::string& declarations = "", const std::string& variables = "") {
  return {.annotations = "OpName %count \"count\"\nOpDecorate %count SpecId 7",
          .declarations =
              "%count = OpSpecConstant %uint 4\n%twice = OpSpecConstantOp %uint IMul %count %u2\n" +
              declarations,
          .body = variables + "\n%x = OpConvertUToF %float %twice" + kSplat};
}

TEST(Specialization, AConstantIsAnOverride) {
  EXPECT_THAT(Specialized().Wgsl(),
              AllOf(HasSubstr("@id(7) override count: u32 = 4;"), HasSubstr("= count * 2u;")));
}

TEST(Specialization, AnOptionFixesItByIdOrName) {
  for (const char* key : {"7", "count"}) {
    EXPECT_THAT(Specialized().Wgsl({.constants = {{key, "21"}}}),
                AllOf(HasSubstr("vec4f(42.0)"), Not(HasSubstr("override"))));
  }
  EXPECT_THAT(Codes(Specialized().Translate({.constants = {{"7", "1.5"}}})), ElementsAre("option"));
}

TEST(Specialization, SizingAnArrayFixesItWithAWarning) {
  const Result result =
      Specialized("%array = OpTypeArray %float %twice\n%local = OpTypePointer Function %array",
                  "%v = OpVariable %local Function")
          .Translate();
  EXPECT_THAT(Codes(result), ElementsAre("fixed-specialization-constant"));
  EXPECT_THAT(result.wgsl, HasSubstr("vec4f(8.0)"));
}

}  // namespace
}  // namespace spv2wgsl::test
