#include <gmock/gmock.h>

#include <string>

#include "support/translate.h"

namespace spv2wgsl::validate {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

test::Fragment Named(const std::string& annotations, const std::string& body = "") {
  return {.annotations = annotations,
          .declarations = "%Pair = OpTypeStruct %float %uint",
          .body = body};
}

TEST(Unnamed, AFaultAmongTheNamesIsStillRefused) {
  EXPECT_TRUE(Named("OpName %Pair \"Pair\"\nOpMemberName %Pair 1 \"second\"").Translate().ok);
  for (const char* names : {"OpName %nothing \"x\"", "OpMemberName %Pair 2 \"third\"",
                            "OpMemberName %v2 0 \"x\"", "OpName %Pair \"Pair\"\nOpSource GLSL 450",
                            "OpDecorate %color RelaxedPrecision\nOpName %Pair \"Pair\""}) {
    SCOPED_TRACE(names);
    const Result result =
        Named(std::string(names) + "\nOpDecorate %uv RelaxedPrecision").Translate();
    EXPECT_THAT(test::Codes(result), ElementsAre("invalid"));
  }
}

TEST(Unnamed, AFaultElsewhereIsReportedAtItsInstruction) {
  const Result result =
      Named("OpName %Pair \"Pair\"\nOpName %color \"color\"", "%x = OpIAdd %uint %u1 %f0")
          .Translate();
  ASSERT_EQ(result.diagnostics.size(), 1);
  EXPECT_THAT(result.diagnostics[0].instruction, HasSubstr("OpIAdd"));
}

}  // namespace
}  // namespace spv2wgsl::validate
