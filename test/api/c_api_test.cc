#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <string_view>

#include "spv2wgsl/spv2wgsl.h"
#include "spv2wgsl/spv2wgsl_c.h"

namespace spv2wgsl {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;
using Owned = std::unique_ptr<spv2wgsl_result, decltype(&spv2wgsl_result_free)>;

constexpr std::string_view kShader = R"(
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main"
  OpExecutionMode %main LocalSize 8 1 1
  %void = OpTypeVoid
  %signature = OpTypeFunction %void
  %main = OpFunction %void None %signature
  %entry = OpLabel
  OpReturn
  OpFunctionEnd)";

Owned TranslateInC(std::string_view bytes, const char* options) {
  return {spv2wgsl_translate(bytes.data(), bytes.size(), options), spv2wgsl_result_free};
}

Owned DumpInC(const char* format) {
  return {spv2wgsl_dump_cfg(kShader.data(), kShader.size(), format, nullptr), spv2wgsl_result_free};
}

TEST(CApi, GivesWhatTheCppApiGives) {
  const Result expected = TranslateFileContents(kShader, {.reflect = true});
  ASSERT_TRUE(expected.ok);
  const Owned result = TranslateInC(kShader, R"({"reflect": true})");
  EXPECT_EQ(spv2wgsl_result_status(result.get()), SPV2WGSL_OK);
  EXPECT_EQ(spv2wgsl_result_wgsl(result.get()), expected.wgsl);
  EXPECT_EQ(spv2wgsl_result_reflection(result.get()), expected.reflection);
  EXPECT_STREQ(spv2wgsl_result_messages(result.get()), "");
  EXPECT_STREQ(spv2wgsl_result_diagnostics(result.get()), "[]");
  EXPECT_STREQ(spv2wgsl_result_reflection(TranslateInC(kShader, nullptr).get()), "");
}

TEST(CApi, RefusalHasDiagnosticsAndNoOutput) {
  for (const std::string_view bytes : {std::string_view("junk"), std::string_view()}) {
    const Owned result = TranslateInC(bytes, nullptr);
    EXPECT_EQ(spv2wgsl_result_status(result.get()), SPV2WGSL_REFUSED);
    EXPECT_STREQ(spv2wgsl_result_wgsl(result.get()), "");
    EXPECT_THAT(spv2wgsl_result_messages(result.get()), HasSubstr("error: "));
    EXPECT_THAT(spv2wgsl_result_diagnostics(result.get()), StartsWith(R"([{"severity":"error")"));
  }
}

TEST(CApi, NamesAnInvalidArgument) {
  const Owned options = TranslateInC(kShader, R"({"flipy": true})");
  EXPECT_EQ(spv2wgsl_result_status(options.get()), SPV2WGSL_INVALID_ARGUMENT);
  EXPECT_THAT(spv2wgsl_result_messages(options.get()), HasSubstr("flipy"));
  const Owned null(spv2wgsl_translate(nullptr, 4, nullptr), spv2wgsl_result_free);
  EXPECT_EQ(spv2wgsl_result_status(null.get()), SPV2WGSL_INVALID_ARGUMENT);
  EXPECT_THAT(spv2wgsl_result_messages(null.get()), HasSubstr("[argument]"));
  EXPECT_EQ(spv2wgsl_result_status(DumpInC("png").get()), SPV2WGSL_INVALID_ARGUMENT);
  EXPECT_EQ(spv2wgsl_result_status(DumpInC(nullptr).get()), SPV2WGSL_INVALID_ARGUMENT);
}

TEST(CApi, DumpsTheGraph) {
  EXPECT_THAT(spv2wgsl_result_cfg(DumpInC("dot").get()), StartsWith("digraph"));
}

TEST(CApi, NullIsAResultThatMeansOutOfMemory) {
  EXPECT_EQ(spv2wgsl_result_status(nullptr), SPV2WGSL_OUT_OF_MEMORY);
  EXPECT_STREQ(spv2wgsl_result_wgsl(nullptr), "");
  EXPECT_THAT(spv2wgsl_result_diagnostics(nullptr), HasSubstr("out of memory"));
  spv2wgsl_result_free(nullptr);
}

TEST(CApi, HasAVersion) {
  EXPECT_THAT(spv2wgsl_version(), MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

}  // namespace
}  // namespace spv2wgsl
