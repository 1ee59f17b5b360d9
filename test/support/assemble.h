// Turns assembly text into what each stage takes, and fails the test if that goes wrong.
#ifndef SPV2WGSL_TEST_SUPPORT_ASSEMBLE_H_
#define SPV2WGSL_TEST_SUPPORT_ASSEMBLE_H_

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/pipeline.h"
#include "load/bytes.h"

namespace spv2wgsl::test {

// Each diagnostic as a line "code: message".
inline std::string Messages(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& d : diagnostics.all()) text += d.code + ": " + d.message + "\n";
  return text;
}

inline std::vector<uint32_t> Assemble(std::string_view text) {
  Diagnostics diagnostics(false);
  std::vector<uint32_t> words;
  EXPECT_TRUE(load::ToWords(text, {}, diagnostics, words)) << Messages(diagnostics);
  return words;
}

// A compute shader whose function `%main` has the blocks `body`. It declares %void, %bool, %uint,
// %float, %true, %false, and %u0 to %u3.
inline std::string ComputeShader(std::string_view body, std::string_view declarations = "",
                                 std::string_view annotations = "") {
  return std::string(R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
)")
      .append(annotations)
      .append(R"(
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%float = OpTypeFloat 32
%true = OpConstantTrue %bool
%false = OpConstantFalse %bool
%u0 = OpConstant %uint 0
%u1 = OpConstant %uint 1
%u2 = OpConstant %uint 2
%u3 = OpConstant %uint 3
)")
      .append(declarations)
      .append("\n%main = OpFunction %void None %signature\n")
      .append(body)
      .append("\nOpFunctionEnd\n");
}

// Null, with the test failed, if the module is refused.
inline std::unique_ptr<api::Program> Prepare(std::string_view text, const Options& options = {}) {
  Diagnostics diagnostics(options.strict, options.allow);
  const std::vector<uint32_t> words = Assemble(text);
  auto program = api::Prepare({words}, options, diagnostics);
  EXPECT_NE(program, nullptr) << Messages(diagnostics);
  return program;
}

// The module as it is after the pass of this name, or after "load".
inline std::unique_ptr<spirv::Module> After(std::string_view pass, std::string_view text,
                                            const Options& options = {}) {
  Diagnostics diagnostics(options.strict, options.allow);
  const std::vector<uint32_t> words = Assemble(text);
  const auto program = api::Prepare({words}, options, diagnostics, pass);
  EXPECT_NE(program, nullptr) << Messages(diagnostics);
  return program != nullptr ? std::move(program->module) : nullptr;
}

// The messages with which the module is refused. Fails the test if it is accepted.
inline std::string Refusal(std::span<const uint32_t> words, const Options& options = {}) {
  Diagnostics diagnostics(options.strict, options.allow);
  EXPECT_EQ(api::Prepare({words}, options, diagnostics), nullptr);
  return Messages(diagnostics);
}

}  // namespace spv2wgsl::test

#endif  // SPV2WGSL_TEST_SUPPORT_ASSEMBLE_H_
