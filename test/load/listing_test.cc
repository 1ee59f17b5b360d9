// Diagnostics on assembly text give its lines and its names.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "absl/strings/str_replace.h"
#include "support/translate.h"

namespace spv2wgsl::load {
namespace {

using ::testing::HasSubstr;

uint32_t LineOf(const std::string& text, std::string_view part) {
  return 1 + static_cast<uint32_t>(std::ranges::count(text.substr(0, text.find(part)), '\n'));
}

Diagnostic OnlyDiagnostic(const std::string& text) {
  const Result result = TranslateFileContents(text);
  EXPECT_EQ(result.diagnostics.size(), 1U);
  return result.diagnostics.empty() ? Diagnostic() : result.diagnostics[0];
}

constexpr char kInvalid[] = "%sum = OpIAdd %float %u1 %u2";

TEST(Listing, AnInvalidInstructionIsShownAsWritten) {
  const std::string text = test::Fragment{.body = std::string(kInvalid) + " ; why"}.Text();
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    const Diagnostic d = OnlyDiagnostic(absl::StrReplaceAll(text, {{"\n", line_end}}));
    EXPECT_EQ(d.code, "invalid");
    EXPECT_EQ(d.line, LineOf(text, kInvalid));
    EXPECT_EQ(d.source, std::string(kInvalid) + " ; why");
    EXPECT_EQ(d.instruction, kInvalid);
  }
}

TEST(Listing, TheValidatorsIdsAreTheTextsNames) {
  const auto message = [](const test::Fragment& shader) {
    return OnlyDiagnostic(shader.Text()).message;
  };
  EXPECT_THAT(message({.body = "OpStore %color %typo"}), HasSubstr("'%typo' has not been defined"));
  EXPECT_THAT(message({.body = "%x = OpUndef %mistyped"}), HasSubstr("'%mistyped'"));
  EXPECT_THAT(message({.body = "OpStore %color %900"}), HasSubstr("'%900'"));
  EXPECT_THAT(message({.body = "OpStore %color %uv"}),
              testing::AllOf(HasSubstr("'%color'"), HasSubstr("'%uv'")));
  EXPECT_THAT(message({.annotations = "OpDecorate %Params Block\nOpDecorate %params Binding 0\n"
                                      "OpDecorate %params DescriptorSet 0",
                       .declarations = "%Params = OpTypeStruct %float\n"
                                       "%pointer = OpTypePointer Uniform %Params\n"
                                       "%params = OpVariable %pointer Uniform"}),
              HasSubstr("Structure id %Params "));
}

TEST(Listing, OurOwnIdsAreTheTextsNames) {
  EXPECT_THAT(
      OnlyDiagnostic(test::Fragment{.body = "OpBranch %uv\n%next = OpLabel"}.Text()).message,
      HasSubstr("block %entry targets %uv"));
}

TEST(Listing, CountsPastWhatIsNotLoadedOrNotOnOneLine) {
  const std::string text =
      test::Fragment{
          .capabilities =
              "OpCapability !40000\nOpExtension \"SPV_KHR_non_semantic_info\"\n"
              "%set = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"",
          .annotations =
              "%file = OpString \"a.frag\"\n%text = OpString \"OpNop ; \\\"\n%x = OpLabel\"",
          .declarations =
              "%source = OpExtInst %void %set DebugSource %file %text\n"
              "%none = OpExtInst %void %set DebugInfoNone",
          .body =
              "%l = OpExtInst %void %set DebugLine %source %u1 %u1 %u0 %u0\n"
              "OpNop %a = OpIAdd\n  %uint %u1 %u1\n" +
              std::string(kInvalid)}
          .Text();
  const Diagnostic d = OnlyDiagnostic(text);
  EXPECT_EQ(d.file, "");
  EXPECT_EQ(d.line, LineOf(text, kInvalid));
  EXPECT_EQ(d.instruction, kInvalid);
}

TEST(Listing, ARefusalHasTheTextsLineUnlessThereIsAnOpLine) {
  test::Fragment shader = {
      .capabilities = "OpCapability ShaderClockKHR\nOpExtension \"SPV_KHR_shader_clock\"",
      .annotations = "%file = OpString \"a.frag\"",
      .declarations = "%pair = OpTypeVector %uint 2\n%subgroup = OpConstant %uint 3",
      .body = "%now = OpReadClockKHR %pair %subgroup"};
  const std::string instruction = shader.body;
  const Diagnostic plain = OnlyDiagnostic(shader.Text());
  EXPECT_EQ(plain.code, "unsupported");
  EXPECT_EQ(plain.line, LineOf(shader.Text(), instruction));

  shader.body = "OpLine %file 7 2\n" + instruction;
  const Diagnostic located = OnlyDiagnostic(shader.Text());
  EXPECT_EQ(located.file, "a.frag");
  EXPECT_EQ(located.line, 7U);
  EXPECT_EQ(located.instruction, instruction);
}

}  // namespace
}  // namespace spv2wgsl::load
