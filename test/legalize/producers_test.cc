#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "legalize/vulkan.h"
#include "support/loaded.h"

namespace spv2wgsl::legalize {
namespace {

using spv::Op;

std::string WithoutSize(std::string_view declarations = "", std::string_view annotations = "") {
  return absl::StrReplaceAll(
      test::ComputeShader("%entry = OpLabel\nOpReturn", declarations, annotations),
      {{"OpExecutionMode %main LocalSize 1 1 1", ""}});
}

TEST(DefaultWorkgroupSize, IsOneWithAWarning) {
  const std::vector<uint32_t> words = test::Assemble(WithoutSize());
  Diagnostics diagnostics(false);
  const auto program = api::Prepare({words}, {}, diagnostics);
  ASSERT_NE(program, nullptr);
  EXPECT_THAT(test::Messages(diagnostics),
              testing::StartsWith("workgroup-size: entry point 'main'"));
  EXPECT_THAT(program->module->execution_modes()[0].From(2), testing::ElementsAre(1, 1, 1));

  Diagnostics strict(true);
  api::Prepare({words}, {}, strict);
  EXPECT_TRUE(strict.failed());
}

TEST(DefaultWorkgroupSize, YieldsToTheBuiltIn) {
  const auto program = test::Prepare(
      WithoutSize("%v = OpTypeVector %uint 3\n%size = OpConstantComposite %v %u2 %u1 %u1",
                  "OpDecorate %size BuiltIn WorkgroupSize"));
  EXPECT_TRUE(program->module->execution_modes().empty());
}

TEST(DefaultWorkgroupSize, RunsOneInvocationInEachGroup) {
  const auto module = test::After("workgroup-size", R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %buffer
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
OpDecorate %Buffer Block
OpMemberDecorate %Buffer 0 Offset 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%uint = OpTypeInt 32 0
%u0 = OpConstant %uint 0
%u1 = OpConstant %uint 1
%Buffer = OpTypeStruct %uint
%to_Buffer = OpTypePointer StorageBuffer %Buffer
%to_uint = OpTypePointer StorageBuffer %uint
%buffer = OpVariable %to_Buffer StorageBuffer
%main = OpFunction %void None %signature
%entry = OpLabel
%count = OpAccessChain %to_uint %buffer %u0
%old = OpAtomicIIncrement %uint %count %u1 %u0
OpReturn
OpFunctionEnd)");
  ASSERT_NE(module, nullptr);
  EXPECT_THAT(test::RunOnVulkan(*module, {.storage = {0}, .groups = 5}), testing::ElementsAre(5));
}

constexpr std::string_view kZig = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %buffer
OpSource Zig 0
OpName %Buffer "Buffer"
OpName %Slice "Slice"
OpName %spill "spill"
OpName %set "set"
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
OpMemberDecorate %Buffer 0 Offset 0
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%u0 = OpConstant %uint 0
%u4 = OpConstant %uint 4
%Buffer = OpTypeStruct %uint
%to_Buffer = OpTypePointer StorageBuffer %Buffer
%buffer = OpVariable %to_Buffer StorageBuffer
%Array = OpTypeArray %uint %u4
%Outer = OpTypeStruct %Array
%to_uint = OpTypePointer Function %uint
%to_Array = OpTypePointer Function %Array
%to_Outer = OpTypePointer Function %Outer
%to_pointer = OpTypePointer Function %to_uint
%Slice = OpTypeStruct %to_uint %uint
%plain = OpTypeFunction %void
%takes_pointer = OpTypeFunction %void %to_uint
%main = OpFunction %void None %plain
%1 = OpLabel
%local = OpVariable %to_Outer Function
%all = OpLoad %Buffer %buffer
%i = OpCompositeExtract %uint %all 0
%items = OpInBoundsAccessChain %to_Array %local %u0
%item = OpInBoundsAccessChain %to_uint %items %i
%2 = OpFunctionCall %void %set %item
OpReturn
OpFunctionEnd
%set = OpFunction %void None %takes_pointer
%p = OpFunctionParameter %to_uint
%3 = OpLabel
%spill = OpVariable %to_pointer Function
OpStore %spill %p
%again = OpLoad %to_uint %spill
OpStore %again %u4
OpReturn
OpFunctionEnd
%initializer = OpFunction %void None %takes_pointer
%q = OpFunctionParameter %to_uint
%4 = OpLabel
%5 = OpCompositeConstruct %Slice %q %u4
OpReturn
OpFunctionEnd
)";

TEST(Zig, BecomesValidForVulkan) {
  const auto program = test::Prepare(kZig);
  ASSERT_NE(program, nullptr);
  const spirv::Module& module = *program->module;
  EXPECT_TRUE(module.Has(test::Named(module, "Buffer"), spv::Decoration::Block));
  EXPECT_EQ(test::Named(module, "Slice"), 0U);
  EXPECT_EQ(test::Named(module, "spill"), 0U);
  ASSERT_EQ(module.functions().size(), 2U);

  const spirv::Instruction& call = *test::FindInBodies(module, Op::OpFunctionCall);
  EXPECT_EQ(module.Name(call[0]), "set");
  EXPECT_EQ(module[call[1]].op, Op::OpVariable);
  EXPECT_EQ(module[call[2]].op, Op::OpCompositeExtract);
  const auto parameters = module.functions()[1].parameters;
  const spirv::Instruction& item = module[(*test::FindInBodies(module, Op::OpStore))[0]];
  EXPECT_EQ(item[1], parameters[1].id);
  EXPECT_EQ(module[item[0]][0], parameters[0].id);
}

TEST(Zig, StoresThroughThePointerThatItWasPassed) {
  // The buffer gets the third item, which is 4 only if the buffer chose it.
  const std::string text = absl::StrReplaceAll(
      std::string(kZig),
      {{"%Buffer = ", "%u2 = OpConstant %uint 2\n%Buffer = "},
       {"%items = ",
        "%third = OpAccessChain %to_uint %local %u0 %u2\nOpStore %third %u0\n%items = "},
       {"%set %item", R"(%set %item
%found = OpLoad %uint %third
%result = OpCompositeConstruct %Buffer %found
OpStore %buffer %result)"}});
  const auto module = test::After("workgroup-size", text);
  ASSERT_NE(module, nullptr);
  EXPECT_THAT(test::RunOnVulkan(*module, {{2}}), testing::ElementsAre(4));
  EXPECT_THAT(test::RunOnVulkan(*module, {{1}}), testing::ElementsAre(0));
}

TEST(Zig, OtherProducersGetNoSuchRepair) {
  const auto words =
      test::Assemble(absl::StrReplaceAll(std::string(kZig), {{"OpSource Zig 0", ""}}));
  EXPECT_THAT(test::Refusal(words), testing::HasSubstr("invalid SPIR-V"));
}

}  // namespace
}  // namespace spv2wgsl::legalize
