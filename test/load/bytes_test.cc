#include "load/bytes.h"

#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "spirv/words.h"
#include "support/assemble.h"
#include "support/text.h"

namespace spv2wgsl::load {
namespace {

using namespace std::string_view_literals;
using test::Assemble;
using testing::HasSubstr;

std::string Shader(std::string_view declarations = "", std::string_view annotations = "") {
  return test::ComputeShader("%entry = OpLabel\nOpReturn", declarations, annotations);
}

std::string Bytes(const std::vector<uint32_t>& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * 4};
}

std::string Refusal(std::string_view bytes, const Options& options = {}) {
  Diagnostics diagnostics(false);
  std::vector<uint32_t> words;
  return ToWords(bytes, options, diagnostics, words) ? test::Refusal(words, options)
                                                     : test::Messages(diagnostics);
}

TEST(ToWords, ReadsEveryFormOfAModuleAlike) {
  const std::vector<uint32_t> words = Assemble(Shader());
  std::vector<uint32_t> swapped = words;
  spirv::SwapBytes(swapped);
  EXPECT_EQ(Assemble(Bytes(words)), words);
  EXPECT_EQ(Assemble(Bytes(swapped)), words);
  EXPECT_EQ(Assemble("\xEF\xBB\xBF" + absl::StrReplaceAll("; note\n" + Shader(), {{"\n", "\r\n"}})),
            words);
  Diagnostics diagnostics(false);
  EXPECT_NE(api::Prepare({swapped}, {}, diagnostics), nullptr);
}

TEST(ToWords, TakesACarriageReturnAsALineEnd) {
  const std::string text = "; Version: 1.1\n; note\n" + Shader("; a comment");
  EXPECT_EQ(Assemble(absl::StrReplaceAll(text, {{"\n", "\r"}})), Assemble(text));
  EXPECT_THAT(Refusal("; note\rOpCapability Shader\rOpNonsense"), HasSubstr("at line 3"));
}

TEST(ToWords, HonoursTheVersionComment) {
  EXPECT_EQ(Assemble("; SPIR-V\r\n; Version: 1.1\r\n" + Shader())[spirv::kVersionWord],
            spirv::VersionWord(1));
}

TEST(ToWords, PicksAVersionThatTheTextFits) {
  const std::string unlisted = test::ComputeShader(
      "%entry = OpLabel\nOpStore %g %u1\nOpReturn",
      "%pointer = OpTypePointer Private %uint\n%g = OpVariable %pointer Private");
  EXPECT_EQ(test::Prepare(unlisted)->module->version(), spirv::VersionWord(3));
  const std::string listed = absl::StrReplaceAll(unlisted, {{"\"main\"", "\"main\" %g"}});
  EXPECT_EQ(test::Prepare(listed)->module->version(), spirv::VersionWord(5));
  test::Prepare(Shader("%S = OpTypeStruct %uint", "OpDecorate %S BufferBlock"));
  test::Prepare("OpCapability DotProduct\n" + Shader());
}

TEST(ToWords, SaysWhatItWasGivenInstead) {
  const std::pair<std::string_view, const char*> cases[] = {
      {"", "is empty"},
      {" \r\n", "is empty"},
      {"\xFF\xFEO\0p\0"sv, "UTF-16"},
      {"O\0p\0C\0"sv, "UTF-16"},
      {"#version 450\nvoid main() {}", "GLSL source"},
      {"float4 main() : SV_Target { return 0; }", "HLSL source"},
      {"@compute @workgroup_size(1) fn main() {}", "WGSL source"},
      {"__kernel void f() {}", "OpenCL C source"},
      {"version https://git-lfs.github.com/spec/v1", "Git LFS"},
      {"\x89PNG\0\0"sv, "no magic number"},
      {"OpCapability Shader\nOpNonsense", "malformed at line 2"},
  };
  for (const auto& [bytes, message] : cases) EXPECT_THAT(Refusal(bytes), HasSubstr(message));
}

TEST(Screen, RefusesEveryPrefixOfAModule) {
  const std::string bytes = Bytes(Assemble(Shader()));
  // Before the entry point, a module that ends between instructions is only incomplete.
  constexpr size_t kEntryPointOffset = 40;
  for (size_t size = 4; size < bytes.size(); ++size) {
    EXPECT_THAT(Refusal(bytes.substr(0, size)),
                HasSubstr(size > kEntryPointOffset ? "truncated" : ": "))
        << size;
  }
}

TEST(Screen, RefusesAFutureVersionAndPadding) {
  std::vector<uint32_t> words = Assemble(Shader());
  words.push_back(0);
  EXPECT_THAT(test::Refusal(words), HasSubstr("padded"));
  words[spirv::kVersionWord] = spirv::VersionWord(7);
  EXPECT_THAT(test::Refusal(words), HasSubstr("SPIR-V 1.7"));
}

TEST(Prepare, RefusesAnIdPastTheBoundEvenWithoutValidation) {
  std::vector<uint32_t> words = Assemble(Shader());
  --words[spirv::kBoundWord];
  Options options;
  options.validate = false;
  EXPECT_THAT(test::Refusal(words, options), HasSubstr("not below the id bound"));
}

TEST(Screen, IgnoresAnUnknownCapabilityUntilItIsUsed) {
  std::vector<uint32_t> words =
      Assemble("OpCapability !40000\nOpCapability Shader\nOpExtension \"SPV_X_new\"\n" +
               Shader().substr(20));
  Diagnostics diagnostics(false);
  EXPECT_NE(api::Prepare({words}, {}, diagnostics), nullptr) << test::Messages(diagnostics);
  words.insert(words.end() - 2, spirv::FirstWord(spv::Op{40001}, 1));
  EXPECT_THAT(test::Refusal(words), HasSubstr("opcode 40001 (the module declares SPV_X_new)"));
}

TEST(Screen, NamesAMissingStageRatherThanAFaultInIt) {
  const std::string geometry = absl::StrReplaceAll(Shader(), {{"GLCompute", "Geometry"}});
  EXPECT_EQ(Refusal(geometry), "unsupported: the Geometry stage is not available in WebGPU\n");
}

// `count` declarations, each made of two of the one before.
std::string Doubling(int count, bool constants) {
  std::string text = "%t0 = OpTypeInt 32 1\n%c0 = OpConstant %t0 1\n";
  for (int i = 1; i <= count; ++i) {
    text += absl::StrReplaceAll(
        constants ? "%t$ = OpTypeArray %t# %u2\n%c$ = OpConstantComposite %t$ %c# %c#\n"
                  : "%t$ = OpTypeStruct %t# %t#\n",
        {{"$", std::to_string(i)}, {"#", std::to_string(i - 1)}});
  }
  return Shader(text);
}

TEST(Limits, EachRefusalNamesItsLimit) {
  EXPECT_THAT(Refusal(Doubling(33, false)), HasSubstr("is 33, over the limit type_depth of 32"));
  EXPECT_THAT(Refusal(Doubling(30, false)), HasSubstr("members in a type"));
  EXPECT_THAT(Refusal(Doubling(21, true)),
              HasSubstr("is 2097152, over the limit constant_scalars"));
  EXPECT_THAT(Refusal(Shader("%n = OpConstant %uint 268435457\n%a = OpTypeArray %uint %n")),
              HasSubstr("array_length"));
  std::vector<uint32_t> words = Assemble(Shader());
  Options small;
  small.limits.module_bytes = 64;
  EXPECT_THAT(test::Refusal(words, small), HasSubstr("module_bytes"));
  EXPECT_THAT(Refusal(Bytes(words), small), HasSubstr("module_bytes"));
  words[spirv::kBoundWord] = UINT32_MAX;
  EXPECT_THAT(test::Refusal(words), HasSubstr("id_bound"));
}

TEST(Limits, AModuleAtALimitIsAccepted) {
  Options options;
  options.limits.type_depth = 3;
  options.limits.constant_scalars = 8;
  options.limits.array_length = 2;
  test::Prepare(Doubling(3, true), options);
}

TEST(Printable, LeavesOneLineOfValidText) {
  EXPECT_EQ(Printable("a\x1B[0m\nb \xC3\xA9 \xC3 \xED\xA0\x80"), "a [0m b \xC3\xA9 ? ???");
  EXPECT_EQ(Printable("abcdef", 3), "abc...");
}

}  // namespace
}  // namespace spv2wgsl::load
