// Translates assembly text through the public API.
#ifndef SPV2WGSL_TEST_SUPPORT_TRANSLATE_H_
#define SPV2WGSL_TEST_SUPPORT_TRANSLATE_H_

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl::test {

// A fragment shader of one block. It declares %float, %uint, their vectors %v2 and %v4, %u0 to %u2,
// %f0, %uv (a constant %v2), and the output %color.
struct Fragment {
  std::string capabilities;
  std::string interface;
  std::string annotations;
  std::string declarations;
  std::string body;

  std::string Text() const {
    return "; Version: 1.3\nOpCapability Shader\n" + capabilities + R"(
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %color )" +
           interface + "\nOpExecutionMode %main OriginUpperLeft\n" + annotations + R"(
OpDecorate %color Location 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%uint = OpTypeInt 32 0
%v2 = OpTypeVector %float 2
%v4 = OpTypeVector %float 4
%u0 = OpConstant %uint 0
%u1 = OpConstant %uint 1
%u2 = OpConstant %uint 2
%f0 = OpConstant %float 0
%uv = OpConstantComposite %v2 %f0 %f0
%output = OpTypePointer Output %v4
%color = OpVariable %output Output
)" + declarations +
           "\n%main = OpFunction %void None %signature\n%entry = OpLabel\n" + body +
           "\nOpReturn\nOpFunctionEnd\n";
  }

  Result Translate(const Options& options = {}) const {
    return TranslateFileContents(Text(), options);
  }

  // Fails the test if the module is refused.
  std::string Wgsl(const Options& options = {}) const {
    const Result result = Translate(options);
    for (const Diagnostic& diagnostic : result.diagnostics)
      EXPECT_TRUE(result.ok) << diagnostic.message;
    return result.wgsl;
  }
};

inline std::vector<std::string> Codes(const Result& result) {
  std::vector<std::string> codes;
  codes.reserve(result.diagnostics.size());
  for (const Diagnostic& diagnostic : result.diagnostics) codes.push_back(diagnostic.code);
  return codes;
}

}  // namespace spv2wgsl::test

#endif  // SPV2WGSL_TEST_SUPPORT_TRANSLATE_H_
