#include "spirv/grammar.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "spirv-tools/libspirv.hpp"
#include "spirv/views.h"
#include "support/loaded.h"

namespace spv2wgsl::spirv {
namespace {

using testing::ElementsAre;

// SPIRV-Tools' parser is the judge of which words are ids.
void ExpectIdsAsParsed(const Module& module) {
  const Instruction* next = module.instructions().data();
  const auto compare = [&](const spv_parsed_instruction_t& parsed) {
    if (spv::Op{parsed.opcode} == OpFunctionEnd) return SPV_SUCCESS;
    std::vector<Id> expected;
    for (const spv_parsed_operand_t& operand : std::span(parsed.operands, parsed.num_operands)) {
      if (operand.type == SPV_OPERAND_TYPE_ID || operand.type == SPV_OPERAND_TYPE_SCOPE_ID ||
          operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID) {
        expected.push_back(parsed.words[operand.offset]);
      }
    }
    std::vector<Id> found;
    ForEachId(module, *next, [&](Id id) { found.push_back(id); });
    EXPECT_EQ(found, expected) << NameOf(next->op);
    EXPECT_EQ(InfoOf(next->op).has_type, parsed.type_id != 0);
    EXPECT_EQ(InfoOf(next->op).has_result, parsed.result_id != 0);
    ++next;
    return SPV_SUCCESS;
  };
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6)
                  .Parse(
                      ToBinary(module), [](auto, const auto&) { return SPV_SUCCESS; }, compare));
}

TEST(Grammar, FindsTheIdsOfEveryCase) {
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("test/cases")) {
    if (entry.path().extension() != ".spvasm") continue;
    SCOPED_TRACE(entry.path());
    std::stringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    ExpectIdsAsParsed(*test::After("load", text.str()));
    ++count;
  }
  EXPECT_GT(count, 100);
}

TEST(Grammar, FindsIdsAmongLiteralsOfAnyShape) {
  ExpectIdsAsParsed(*test::After(
      "load", "%cl = OpExtInstImport \"OpenCL.std\"\n" +
                  test::ComputeShader(R"(%entry = OpLabel
%a = OpExtInst %uint %cl vloadn %u1 %u2 4
%b = OpLoad %uint %a Aligned|MakePointerVisible 4 %u2
OpCopyMemory %a %b Aligned 4 MakePointerVisible %u1
%c = OpImageSampleExplicitLod %float %a %b Grad|ConstOffset|SignExtend %u1 %u2 %u3
OpSwitch %big %entry 1 %entry 0x200000003 %entry)",
                                      R"(%ulong = OpTypeInt 64 0
%big = OpConstant %ulong 5
%part = OpSpecConstantOp %uint CompositeExtract %u1 2 3)",
                                      R"(OpExecutionModeId %main LocalSizeId %u1 %u2 %u3
OpDecorate %a LinkageAttributes "a long name" Export
OpDecorateId %a AlignmentId %u2
%group = OpDecorationGroup
OpGroupMemberDecorate %group %a 1 %b 2)")));
}

TEST(Grammar, AnUnknownOpcodeHasNoOperands) {
  for (const spv::Op op : {spv::Op{9}, spv::Op{65535}, spv::Op::Max}) {
    EXPECT_EQ(NameOf(op), "Unknown");
    EXPECT_TRUE(InfoOf(op).operands().empty());
  }
}

TEST(Classes, AgreeWithTheNamesOfOpcodes) {
  for (const OpcodeInfo& info : AllOpcodes()) {
    const std::string_view name = info.name;
    SCOPED_TRACE(name);
    const auto has = [&](const char* part) { return name.find(part) != std::string_view::npos; };
    const bool samples = name.starts_with("OpImageSample") && name.ends_with("Lod");
    EXPECT_EQ(IsSample(info.op), samples);
    EXPECT_EQ(IsProjective(info.op), samples && has("Proj"));
    EXPECT_EQ(IsImplicitLevelSample(info.op), samples && has("Implicit"));
    EXPECT_EQ(IsComparisonSample(info.op), IsImageAccess(info.op) && has("Dref"));
    EXPECT_EQ(IsDerivative(info.op), info.op_class == OpClass::kDerivative);
    EXPECT_EQ(IsTypeDeclaration(info.op), name.starts_with("OpType"));
    EXPECT_EQ(IsSubgroupOperation(info.op),
              name.starts_with("OpGroupNonUniform") ||
                  (name.starts_with("OpSubgroup") && name.ends_with("KHR")));
  }
}

TEST(Views, FindImageOperandsPastThoseBeforeThem) {
  using enum spv::ImageOperandsMask;
  const uint32_t words[] = {1, 2, 3, Word(Grad | ConstOffset | SignExtend | Offsets), 4, 5, 6, 7};
  const Instruction inst{.op = OpImageSampleDrefExplicitLod, .size = 8, .words = words};
  const auto sample = As<ImageAccess>(inst);
  EXPECT_THAT((std::array{sample.image, sample.coordinate, sample.reference, sample.Operand(Grad),
                          sample.Operand(Grad, 1), sample.Operand(ConstOffset),
                          sample.Operand(Offsets), sample.Operand(Lod), sample.component}),
              ElementsAre(1, 2, 3, 4, 5, 6, 7, 0, 0));
}

}  // namespace
}  // namespace spv2wgsl::spirv
