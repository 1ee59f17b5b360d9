#include "load/module.h"

#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "load/words.h"
#include "support/loaded.h"

namespace spv2wgsl::load {
namespace {

using spv::Decoration;
using spv::Op;
using test::ComputeShader;
using test::Named;

constexpr std::string_view kBranching = R"(%entry = OpLabel
%sum = OpIAdd %uint %u1 %u2
OpSelectionMerge %end None
OpSwitch %sum %end 7 %end
%end = OpLabel
OpReturn)";

TEST(Module, SplitsBlocksAndIndexesIds) {
  const auto program = test::Prepare(ComputeShader(kBranching));
  const Module& module = *program->module;
  ASSERT_EQ(module.entry_points().size(), 1U);
  EXPECT_EQ(module.entry_points()[0].name, "main");
  EXPECT_TRUE(module.entry_points()[0].interface.empty());
  EXPECT_EQ(module.execution_modes().size(), 1U);

  const auto blocks = module.functions()[module.IndexOf(module.entry_points()[0].function)].blocks;
  ASSERT_EQ(blocks.size(), 2U);
  ASSERT_EQ(blocks[0].body.size(), 1U);
  EXPECT_EQ(module.IndexOf((*blocks[0].merge)[0]), 1U);
  EXPECT_EQ(blocks[1].terminator->op, Op::OpReturn);
  const Instruction& sum = blocks[0].body[0];
  EXPECT_EQ(&module[sum.id], &sum);
  EXPECT_EQ(module.TypeOf(sum.id).op, Op::OpTypeInt);
  EXPECT_EQ(module[sum[1]][0], 2U);
}

TEST(Module, ReadsWhatDoesNotExistAsNothing) {
  const auto program = test::Prepare(ComputeShader(kBranching));
  const Module& module = *program->module;
  EXPECT_EQ(module[UINT32_MAX].op, Op::OpNop);
  EXPECT_EQ(module[UINT32_MAX][3], 0U);
  EXPECT_EQ(module[0].String(0), "");
  EXPECT_EQ(module.Name(UINT32_MAX), "");
  EXPECT_EQ(module.IndexOf(UINT32_MAX), Module::kNoIndex);
  EXPECT_FALSE(module.Has(UINT32_MAX, Decoration::Block));
}

TEST(Module, FindsNamesAndExpandsGroups) {
  const auto program = test::Prepare(ComputeShader(kBranching, "%S = OpTypeStruct %uint %float", R"(
OpName %S "S"
OpName %sum "sum"
OpMemberName %S 1 "second"
OpMemberDecorate %S 1 Offset 4
OpDecorate %group RelaxedPrecision
%group = OpDecorationGroup
OpGroupDecorate %group %sum
OpGroupMemberDecorate %group %S 1)"));
  const Module& module = *program->module;
  const Id s = Named(module, "S");
  EXPECT_EQ(module.MemberName(s, 1), "second");
  EXPECT_EQ(module.MemberName(s, 0), "");
  EXPECT_EQ(module.Decoration(s, Decoration::Offset, 1), 4U);
  EXPECT_FALSE(module.Has(s, Decoration::Offset));
  EXPECT_TRUE(module.Has(s, Decoration::RelaxedPrecision, 1));
  EXPECT_FALSE(module.Has(s, Decoration::RelaxedPrecision, 0));
  EXPECT_TRUE(module.Has(Named(module, "sum"), Decoration::RelaxedPrecision));
}

Diagnostic ErrorAtSum(const std::string& text) {
  const auto program = test::Prepare(text);
  if (program == nullptr) return {};
  Diagnostics diagnostics(false);
  diagnostics.Error("test", test::FindInBodies(*program->module, Op::OpIAdd)->source, "message");
  return diagnostics.all().at(0);
}

TEST(Diagnostics, LocatesByOpLine) {
  const Diagnostic d = ErrorAtSum(ComputeShader(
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
    const Diagnostic d = ErrorAtSum(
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
  const auto program =
      test::Prepare(ComputeShader(kBranching, "", "OpName %sum \"sum\"\nOpName %end \"end\""));
  Diagnostics diagnostics(false);
  diagnostics.Error("test", program->module->functions()[0].blocks[0].terminator->source, "");
  EXPECT_EQ(diagnostics.all()[0].instruction, "OpSwitch %sum %end 7 %end");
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
  EXPECT_EQ(legalize::Prepare(words, {}, diagnostics), nullptr);
  const Diagnostic& d = diagnostics.all().at(0);
  EXPECT_EQ(d.code, "invalid");
  EXPECT_EQ(d.line, 9U);
  EXPECT_EQ(d.instruction, "%sum = OpIAdd %float %uint_1 %uint_2");
}

}  // namespace
}  // namespace spv2wgsl::load
