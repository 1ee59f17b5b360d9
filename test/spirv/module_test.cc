#include "spirv/module.h"

#include <gmock/gmock.h>

#include "support/loaded.h"

namespace spv2wgsl::spirv {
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

}  // namespace
}  // namespace spv2wgsl::spirv
