#include "load/decoder.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <tuple>
#include <vector>

#include "source/opt/build_module.h"
#include "spirv/module.h"
#include "support/assemble.h"

namespace spv2wgsl::load {
namespace {

// Each operand's opcode, words, and whether it is an id. Names are left out.
auto Operands(spvtools::opt::IRContext& context) {
  std::vector<std::tuple<spv::Op, std::vector<uint32_t>, bool>> all;
  context.module()->ForEachInst(
      [&](const spvtools::opt::Instruction* instruction) {
        if (spirv::SectionOf(instruction->opcode()) == spirv::Section::kNames) return;
        for (const spvtools::opt::Operand& operand : *instruction) {
          all.emplace_back(instruction->opcode(),
                           std::vector<uint32_t>(operand.words.begin(), operand.words.end()),
                           spvIsIdType(operand.type));
        }
      },
      /*run_on_debug_line_insts=*/true);
  return all;
}

TEST(Decoder, SplitsOperandsAsSpirvToolsDoes) {
  int decoded = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("test/cases")) {
    if (entry.path().extension() != ".spvasm") continue;
    std::stringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    const std::vector<uint32_t> words = test::Assemble(text.str());
    ASSERT_FALSE(words.empty()) << entry.path();
    const auto quick = DecodeCommonModule(words);
    if (quick.ir == nullptr) continue;
    ++decoded;
    const auto full =
        spvtools::BuildModule(SPV_ENV_UNIVERSAL_1_6, nullptr, words.data(), words.size(), false);
    EXPECT_EQ(Operands(*quick.ir), Operands(*full)) << entry.path();

    std::vector<std::tuple<spv::Op, uint32_t, std::vector<uint32_t>>> names[2];
    for (const spirv::Instruction& name : quick.names) {
      names[0].emplace_back(name.op, name.origin.number(),
                            std::vector(name.words, name.words + name.size));
    }
    for (const spvtools::opt::Instruction& name : full->module()->debugs2()) {
      std::vector<uint32_t> binary;
      name.ToBinaryWithoutAttachedDebugInsts(&binary);
      names[1].emplace_back(name.opcode(), name.unique_id(),
                            std::vector(binary.begin() + 1, binary.end()));
    }
    EXPECT_EQ(names[0], names[1]) << entry.path();
  }
  EXPECT_GT(decoded, 100);
}

TEST(Decoder, LeavesMalformedInstructionsToTheParser) {
  const std::vector<uint32_t> words =
      test::Assemble(test::ComputeShader("%entry = OpLabel\nOpReturn"));
  ASSERT_NE(DecodeCommonModule(words).ir, nullptr);
  const auto with = [&](spv::Op op, std::vector<uint32_t> operands) {
    operands.insert(operands.begin(),
                    static_cast<uint32_t>(operands.size() + 1) << 16 | static_cast<uint32_t>(op));
    operands.insert(operands.begin(), words.begin(), words.end());
    return DecodeCommonModule(operands).ir;
  };
  EXPECT_NE(with(spv::Op::OpName, {1, 0x61}), nullptr);
  EXPECT_EQ(with(spv::Op::OpName, {1, 0x61616161}), nullptr);  // The string does not end.
  EXPECT_EQ(with(spv::Op::OpName, {1}), nullptr);
  EXPECT_EQ(with(spv::Op::OpName, {1, 0x61, 0}), nullptr);
  EXPECT_EQ(with(spv::Op::OpName, {words[3], 0x61}), nullptr);
  EXPECT_EQ(with(spv::Op::OpTypeSampler, {1}), nullptr);  // Defined twice.
}

}  // namespace
}  // namespace spv2wgsl::load
