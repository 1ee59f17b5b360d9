#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "support/loaded.h"

namespace spv2wgsl::load {
namespace {

using spv::Op;
using test::ComputeShader;

constexpr std::string_view kBranching = R"(%entry = OpLabel
%sum = OpIAdd %uint %u1 %u2
OpSelectionMerge %end None
OpSwitch %sum %end 7 %end
%end = OpLabel
OpReturn)";

// An error at the last instruction with this opcode, of the binary that `text` assembles to.
Diagnostic ErrorAt(Op op, const std::string& text) {
  const std::vector<uint32_t> words = test::Assemble(text);
  Diagnostics diagnostics(false);
  const auto program = api::Prepare({words}, {}, diagnostics);
  EXPECT_NE(program, nullptr) << test::Messages(diagnostics);
  if (program == nullptr) return {};
  Origin origin;
  for (const spirv::Instruction& inst : program->module->instructions()) {
    if (inst.op == op) origin = inst.origin;
  }
  diagnostics.Error("test", origin, "message");
  return diagnostics.all().back();
}

TEST(Diagnostics, LocatesByOpLine) {
  const Diagnostic d = ErrorAt(
      Op::OpIAdd,
      ComputeShader(
          "%entry = OpLabel\nOpLine %file 2 5\n%x = OpISub %uint %u1 %u1\n%sum = OpIAdd %uint %x "
          "%u2\nOpReturn",
          "",
          "%file = OpString \"a.comp\"\nOpSource GLSL 450 %file \"one\r\nt\"\nOpSourceContinued "
          "\"wo\r\n\"\nOpName %x \"x\"\nOpName %sum \"sum\""));
  EXPECT_EQ(d.file, "a.comp");
  EXPECT_EQ(d.line, 2U);
  EXPECT_EQ(d.column, 5U);
  EXPECT_EQ(d.source, "two");
  EXPECT_EQ(d.function, "main");
  EXPECT_EQ(d.instruction, "%sum = OpIAdd %uint %x %uint_2");
}

TEST(Diagnostics, LocatesByDebugLineOfAnyVersion) {
  for (const std::string version : {"100", "101"}) {
    const std::string text = ComputeShader(
        R"(%entry = OpLabel
%l = OpExtInst %void %set !103 %source %u2 %u2 %u3 %u3
%sum = OpIAdd %uint %u1 %u2
OpSelectionMerge %end None
%l2 = OpExtInst %void %set !103 %source %u1 %u1 %u3 %u3
OpBranchConditional %true %end %end
%end = OpLabel
OpReturn)",
        "%source = OpExtInst %void %set !35 %file %text",
        "%file = OpString \"a.slang\"\n%text = OpString \"one\ntwo\"\nOpName %source \"source\"");
    const Diagnostic d = ErrorAt(
        Op::OpIAdd,
        "; Version: 1.3\n" +
            absl::StrReplaceAll(
                text, {{"OpMemoryModel", "%set = OpExtInstImport \"NonSemantic.Shader.DebugInfo." +
                                             version + "\"\nOpMemoryModel"}}));
    EXPECT_EQ(d.file, "a.slang");
    EXPECT_EQ(d.line, 2U);
    EXPECT_EQ(d.column, 3U);
    EXPECT_EQ(d.source, "two");
  }
}

TEST(Diagnostics, DisassemblesASwitch) {
  const std::string text =
      ComputeShader(kBranching, "", "OpName %sum \"sum\"\nOpName %end \"end\"");
  EXPECT_EQ(ErrorAt(Op::OpSwitch, text).instruction, "OpSwitch %sum %end 7 %end");
}

TEST(Diagnostics, DropsRepeatsAndKeepsRoomForErrors) {
  Diagnostics diagnostics(false);
  for (int i = 0; i < 1000; ++i) diagnostics.Warning("test", nullptr, std::to_string(i / 2));
  EXPECT_FALSE(diagnostics.failed());
  EXPECT_EQ(diagnostics.all().size(), 50U);
  EXPECT_EQ(diagnostics.all()[1].message, "1");
  diagnostics.Unsupported(nullptr, "x", "");
  EXPECT_TRUE(diagnostics.failed());
  EXPECT_EQ(diagnostics.all().back().message, "x is not available in WebGPU");
}

TEST(Validate, PointsAtTheInvalidInstruction) {
  const auto words = test::Assemble(
      ComputeShader("%entry = OpLabel\nOpLine %file 9 1\n%sum = OpIAdd %float %u1 %u2\nOpReturn",
                    "", "%file = OpString \"a.comp\"\nOpName %sum \"sum\""));
  Diagnostics diagnostics(false);
  EXPECT_EQ(api::Prepare({words}, {}, diagnostics), nullptr);
  const Diagnostic& d = diagnostics.all().at(0);
  EXPECT_EQ(d.code, "invalid");
  EXPECT_EQ(d.line, 9U);
  EXPECT_EQ(d.instruction, "%sum = OpIAdd %float %uint_1 %uint_2");
}

}  // namespace
}  // namespace spv2wgsl::load
