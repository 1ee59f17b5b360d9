#include "spirv/rewriter.h"

#include <gmock/gmock.h>

#include "spirv/call_graph.h"
#include "spirv/dead_code.h"
#include "spirv/interfaces.h"
#include "spirv/unified1/GLSL.std.450.h"
#include "spirv/views.h"
#include "support/loaded.h"

namespace spv2wgsl::spirv {
namespace {

using test::Named;
using testing::ElementsAre;
using testing::HasSubstr;

std::unique_ptr<Module> Shader(std::string_view body, std::string_view declarations = "",
                               std::string_view annotations = "", std::string_view functions = "") {
  return test::After("load", "; Version: 1.5\n" +
                                 test::ComputeShader(body, declarations, annotations) +
                                 std::string(functions));
}

std::string Finished(Rewriter& out) {
  const auto module = out.Finish();
  test::ExpectValid(*module);
  return Print(*module).value_or("");
}

constexpr char kSubtracts[] = "%entry = OpLabel\n%x = OpISub %uint %u3 %u1\nOpReturn";

TEST(Rewriter, WithoutEditsGivesTheSameModule) {
  const std::string text = test::ComputeShader(kSubtracts, "", "OpName %x \"x\"");
  const auto module = test::After("load", text);
  std::vector<uint32_t> words = test::Assemble(text);
  words[2] = 0;  // The generator.
  EXPECT_EQ(ToBinary(*Rewriter(*module).Finish()), words);
}

TEST(Rewriter, NewCodeHasTheOriginOfWhatItReplaces) {
  const auto module = Shader(kSubtracts);
  Rewriter out(*module);
  out.ForEachInFunctions([&](Node& inst) {
    if (inst.op != OpISub) return;
    const auto sub = As<Binary>(inst);
    out.Replace(inst, OpIAdd, {sub.left, out.Emit(OpSNegate, inst.type, {sub.right})});
  });
  const auto result = out.Finish();
  test::ExpectValid(*result);
  const auto body = result->functions()[0].blocks[0].body;
  ASSERT_EQ(body.size(), 2U);
  EXPECT_EQ(body[0].op, OpSNegate);
  EXPECT_EQ(As<Binary>(body[1]).right, body[0].id);
  const Origin origin = test::FindInBodies(*module, OpISub)->origin;
  EXPECT_NE(origin, nullptr);
  EXPECT_EQ(body[0].origin, origin);
  EXPECT_EQ(body[1].origin, origin);
}

TEST(Rewriter, ARemovedValueTakesItsAnnotationsAndItsUsesMoveOn) {
  const auto module = Shader(
      "%entry = OpLabel\n%a = OpCopyObject %uint %u2\n%b = OpCopyObject %uint %a\n"
      "%c = OpIAdd %uint %b %a\nOpReturn",
      "", R"(OpName %a "a"
OpName %c "c"
OpDecorate %b RelaxedPrecision
OpDecorate %group RelaxedPrecision
%group = OpDecorationGroup
OpGroupDecorate %group %a %c)");
  Rewriter out(*module);
  out.ForEachInFunctions([&](Node& inst) {
    if (inst.op != OpCopyObject) return;
    out.ReplaceUses(inst.id, As<Unary>(inst).operand);
    inst.Remove();
  });
  const std::string text = Finished(out);
  EXPECT_THAT(text, HasSubstr("%c = OpIAdd %uint %uint_2 %uint_2"));
  EXPECT_THAT(text, testing::ContainsRegex("OpGroupDecorate %[0-9]+ %c\n"));
}

TEST(Rewriter, ALoopSkipsWhatItRemovesAhead) {
  const auto module = Shader("%entry = OpLabel\n%a = OpUndef %uint\n%b = OpUndef %uint\nOpReturn");
  Rewriter out(*module);
  std::vector<spv::Op> visited;
  out.ForEachInFunctions([&](Node& inst) {
    visited.push_back(inst.op);
    if (inst.next().op == OpUndef) inst.next().Remove();
  });
  EXPECT_THAT(visited, ElementsAre(OpUndef, OpReturn));
}

TEST(Rewriter, SharesDeclarationsAndPutsThemBeforeTheirUses) {
  const auto module = Shader(kSubtracts, R"(%S = OpTypeStruct %uint
%Strided = OpTypeArray %uint %u2
%int = OpTypeInt 32 1)",
                             "OpName %S \"S\"\nOpName %Strided \"Strided\"\n"
                             "OpDecorate %Strided ArrayStride 16");
  Rewriter out(*module);
  EXPECT_LT(out.Uint(2), module->bound());
  const Id array = out.Shared(OpTypeArray, 0, {out.UintType(), out.Uint(2)});
  EXPECT_NE(array, Named(*module, "Strided"));
  const Id pair = out.VectorType(out.IntType(32, true), 2);
  EXPECT_EQ(out.VectorType(out.IntType(32, true), 2), pair);
  out.SetOperands(*out.Find(Named(*module, "S")), {pair, array});
  out.Require(spv::Capability::Int16);
  out.Require(spv::Capability::Int16);
  out.Constant(out.VectorType(out.IntType(16, true), 2), 0xFFFF);
  out.Undecorate(Named(*module, "Strided"), spv::Decoration::ArrayStride);

  const auto result = out.Finish();
  test::ExpectValid(*result);
  EXPECT_EQ(result->section(Section::kCapabilities).size(), 2U);
  EXPECT_TRUE(result->section(Section::kDecorations).empty());
  EXPECT_THAT(*Print(*result), HasSubstr("OpConstantComposite %v2short %short_n1 %short_n1"));
}

TEST(Rewriter, WritesAFunctionInTheMiddleOfAnother) {
  const auto module = Shader(kSubtracts);
  Rewriter out(*module);
  out.ForEachInFunctions([&](Node& inst) {
    if (inst.op != OpISub) return;
    const Rewriter::Cursor caller = out.cursor;
    Rewriter::Function& helper = out.BeginFunction(inst.type);
    const Id value = out.AddParameter(helper, inst.type);
    out.UpdateSignature(helper);
    out.BeginBlock();
    out.Emit(OpStore, 0, {out.LocalVariable(inst.type, "local"), value});
    out.Emit(OpStore, 0, {out.GlobalVariable(spv::StorageClass::Private, inst.type, "g"), value});
    out.Emit(OpReturnValue, 0, {out.EmitGlsl(GLSLstd450UMin, inst.type, {value, out.Uint(7)})});
    out.Name(helper.id(), "helper");
    out.cursor = caller;
    out.Replace(inst, OpFunctionCall, {helper.id(), As<Binary>(inst).left});
  });
  const auto result = ListInterfaces(*out.Finish());
  test::ExpectValid(*result);
  EXPECT_THAT(result->entry_points()[0].interface, ElementsAre(Named(*result, "g")));
  EXPECT_THAT(*Print(*result), HasSubstr("OpFunctionCall %uint %helper %uint_3"));
}

TEST(Rewriter, SplittingABlockMendsThePhisAfterIt) {
  const auto module = Shader(R"(%entry = OpLabel
%x = OpISub %uint %u3 %u1
OpBranch %next
%next = OpLabel
%phi = OpPhi %uint %x %entry
OpReturn)");
  Rewriter out(*module);
  Rewriter::Function& function = out.functions()[0];
  out.cursor = {&function.blocks[0]->code.front(), &function};
  const Id rest = out.Split(*function.blocks[0]).id();
  out.Emit(OpBranch, 0, {rest});
  const auto result = out.Finish();
  test::ExpectValid(*result);
  EXPECT_EQ(As<Phi>(*test::FindInBodies(*result, OpPhi)).parent(0), rest);
}

std::string Callee(const std::string& name, const std::string& body = "") {
  return "%" + name + " = OpFunction %void None %signature\n%" + name + "_entry = OpLabel\n" +
         body + "\nOpReturn\nOpFunctionEnd\n";
}

TEST(CallGraph, PutsCalleesFirstAndFindsRecursion) {
  const auto module = Shader(
      "%entry = OpLabel\n%1 = OpFunctionCall %void %a\n%2 = OpFunctionCall %void %b\nOpReturn", "",
      "",
      Callee("a", "%3 = OpFunctionCall %void %b") + Callee("b") +
          Callee("loop", "%4 = OpFunctionCall %void %loop"));
  const CallGraph graph(*module);
  EXPECT_THAT(graph.FromEntryPoints().functions, ElementsAre(2, 1, 0));
  EXPECT_TRUE(graph.FromEntryPoints().recursion.empty());
  EXPECT_EQ(graph.CountCallsOf(2), 2U);
  EXPECT_THAT(graph.From(std::array{3U}).recursion, ElementsAre(graph.CallsIn(3)[0].instruction));
}

TEST(DeadCode, KeepsEffectsAndWhatTheyNeed) {
  const auto module = Shader(R"(%entry = OpLabel
%local = OpVariable %local_pointer Function
%unused = OpISub %uint %u3 %u1
%stored = OpIAdd %uint %u1 %u1
OpStore %local %stored
OpReturn)",
                             R"(%local_pointer = OpTypePointer Function %uint
%pointer = OpTypePointer Private %uint
%idle = OpVariable %pointer Private)",
                             R"(OpName %unused "unused"
OpName %stored "stored"
OpName %idle "idle"
OpName %uncalled "uncalled"
OpName %float "float")",
                             Callee("uncalled"));
  const auto names = [&](Sweep sweep) {
    const auto result = RemoveDeadCode(*module, sweep);
    test::ExpectValid(*result);
    std::vector<std::string> kept;
    for (const Instruction& name : result->section(Section::kNames))
      kept.emplace_back(name.String(1));
    return kept;
  };
  EXPECT_THAT(names(Sweep::kDeclarations), ElementsAre("unused", "stored", "idle"));
  EXPECT_THAT(names(Sweep::kEverything), ElementsAre("stored"));
}

}  // namespace
}  // namespace spv2wgsl::spirv
