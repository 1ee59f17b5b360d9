// What the lowering of Kernel modules accepts and refuses. test/producers/ has real kernels.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "legalize/vulkan.h"
#include "support/loaded.h"

namespace spv2wgsl::legalize {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

// A kernel with the parameter `%out`, a global pointer to %uint.
std::string Kernel(const std::string& body, const std::string& declarations = "",
                   const std::string& annotations = "", const std::string& preamble = "") {
  return absl::Substitute(R"(OpCapability Addresses
OpCapability Kernel
OpCapability Linkage
OpCapability GenericPointer
OpCapability Int64
OpCapability Int8
OpCapability Float64
$3
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %main "main"
$2
%void = OpTypeVoid
%bool = OpTypeBool
%uchar = OpTypeInt 8 0
%uint = OpTypeInt 32 0
%ulong = OpTypeInt 64 0
%double = OpTypeFloat 64
%u0 = OpConstant %uint 0
%u1 = OpConstant %uint 1
%u4 = OpConstant %uint 4
%global = OpTypePointer CrossWorkgroup %uint
%private = OpTypePointer Function %uint
%signature = OpTypeFunction %void %global
$1
%main = OpFunction %void None %signature
%out = OpFunctionParameter %global
%entry = OpLabel
$0
OpReturn
OpFunctionEnd
)",
                          body, declarations, annotations, preamble);
}

std::set<std::string> ModuleVariables(const std::string& text) {
  std::set<std::string> names;
  if (const auto program = test::Prepare(text)) {
    for (const spirv::Instruction& global : program->module->globals()) {
      if (global.op == spv::Op::OpVariable) names.emplace(program->module->Name(global.id));
    }
  }
  return names;
}

std::string Refusal(const std::string& text) { return test::Refusal(test::Assemble(text)); }

// The buffer after the lowered kernel has run on Vulkan, with `%out` at the second word.
std::vector<uint32_t> RunKernel(const std::string& text, const std::vector<uint32_t>& memory) {
  const auto shader = test::After("structurize", text);
  if (shader == nullptr) return {};
  return test::RunOnVulkan(*shader, {.storage = memory, .uniform = {4, 0, 0, 0}});
}

// The module after a pass that leaves a kernel, which must be a valid one.
std::unique_ptr<spirv::Module> KernelAfter(std::string_view pass, const std::string& text) {
  auto module = test::After(pass, text);
  Diagnostics diagnostics(false);
  EXPECT_TRUE(module != nullptr &&
              validate::RunValidator({*module}, validate::Rules::kUniversal, {}, diagnostics))
      << test::Messages(diagnostics);
  return module;
}

// Every kind of memory, a call, a byte, a copy and an atomic. With 0x04030201 at `%out`, it leaves
// 0x04030205 there, and 0x04090201 in the next word.
std::string Assorted() {
  return Kernel(R"(%v = OpVariable %private Function
%size = OpUConvert %ulong %u4
OpCopyMemorySized %v %out %size Aligned 4
%bytes = OpBitcast %to_byte %v
%third = OpInBoundsPtrAccessChain %to_byte %bytes %u2
OpStore %third %nine
%own = OpPtrCastToGeneric %generic %v
%next = OpInBoundsPtrAccessChain %global %out %u1
%given = OpPtrCastToGeneric %generic %next
%a = OpFunctionCall %void %move %given %own
%local = OpPtrCastToGeneric %generic %shared
OpStore %shared %u4
%b = OpFunctionCall %void %move %own %local
%four = OpLoad %uint %v
%old = OpAtomicIAdd %uint %out %u1 %u0 %four)",
                R"(%u2 = OpConstant %uint 2
%nine = OpConstant %uchar 9
%to_byte = OpTypePointer Function %uchar
%generic = OpTypePointer Generic %uint
%to_shared = OpTypePointer Workgroup %uint
%shared = OpVariable %to_shared Workgroup
%moves = OpTypeFunction %void %generic %generic
%move = OpFunction %void None %moves
%to = OpFunctionParameter %generic
%from = OpFunctionParameter %generic
%start = OpLabel
%moved = OpLoad %uint %from
OpStore %to %moved
OpReturn
OpFunctionEnd)");
}

TEST(Kernel, BecomesAShaderThatVulkanRuns) {
  EXPECT_THAT(RunKernel(Assorted(), {7, 0x04030201, 0}), ElementsAre(7, 0x04030205, 0x04090201));
}

TEST(Kernel, AllThatIsWrittenComesFromAnInstructionOfTheKernel) {
  const auto kernel = test::After("load", Assorted());
  const auto shader = test::After("kernel", Assorted());
  ASSERT_NE(shader, nullptr);
  std::map<uint32_t, spv::Op> written;
  for (const spirv::Instruction& inst : kernel->instructions())
    written[inst.origin.number()] = inst.op;
  std::map<spv::Op, std::set<spv::Op>> sources;
  for (const spirv::Instruction& inst : shader->instructions()) {
    ASSERT_TRUE(written.contains(inst.origin.number())) << spirv::NameOf(inst.op);
    sources[inst.op].insert(written[inst.origin.number()]);
  }
  using enum spv::Op;
  EXPECT_THAT(sources[OpAtomicIAdd], ElementsAre(OpAtomicIAdd));
  EXPECT_THAT(sources[OpNot], ElementsAre(OpStore));
  EXPECT_THAT(sources[OpLoopMerge], ElementsAre(OpCopyMemorySized));
  EXPECT_THAT(sources[OpEntryPoint], ElementsAre(OpEntryPoint));
}

TEST(Kernel, ALaterErrorNamesTheUsersLineAndInstruction) {
  Options options;
  options.extensions.f16 = false;
  const std::vector<uint32_t> words =
      test::Assemble(Kernel(R"(%p = OpBitcast %to_half %out
OpLine %file 42 3
%x = OpLoad %half %p
OpLine %file 43 3
%y = OpFAdd %half %x %x
OpStore %p %y)",
                            "%half = OpTypeFloat 16\n%to_half = OpTypePointer CrossWorkgroup %half",
                            "%file = OpString \"k.cl\"", "OpCapability Float16"));
  Diagnostics diagnostics(false);
  EXPECT_FALSE(api::RunPipeline({words}, options, diagnostics, nullptr).ok);
  ASSERT_THAT(diagnostics.all(), Not(IsEmpty()));
  const Diagnostic& error = diagnostics.all()[0];
  EXPECT_EQ(error.file, "k.cl");
  EXPECT_EQ(error.line, 42U);
  EXPECT_THAT(error.instruction, HasSubstr("OpLoad %half"));
}

TEST(Kernel, AConstantExpressionIsComputedInTheFunction) {
  const std::string text =
      Kernel("%x = OpLoad %uint %second\nOpStore %out %x", R"(%u2 = OpConstant %uint 2
%pair = OpTypeArray %uint %u2
%values = OpConstantComposite %pair %u1 %u4
%to_pair = OpTypePointer UniformConstant %pair
%to_one = OpTypePointer UniformConstant %uint
%table = OpVariable %to_pair UniformConstant %values
%second = OpSpecConstantOp %to_one InBoundsPtrAccessChain %table %u0 %u1)");
  const auto expanded = KernelAfter("kernel-constants", text);
  ASSERT_NE(expanded, nullptr);
  EXPECT_NE(test::FindInBodies(*expanded, spv::Op::OpInBoundsPtrAccessChain), nullptr);
  EXPECT_THAT(RunKernel(text, {0, 0}), ElementsAre(0, 4));
}

TEST(Kernel, OnlyAVariableThatIsCastLosesItsType) {
  const std::string start = "%v = OpVariable %private Function\nOpStore %v %u1\n";
  EXPECT_THAT(ModuleVariables(Kernel(start + "%x = OpLoad %uint %v\nOpStore %out %x")),
              UnorderedElementsAre("memory", "arguments"));
  EXPECT_THAT(ModuleVariables(Kernel(start + "%p = OpBitcast %byte %v\n%x = OpLoad %uchar %p",
                                     "%byte = OpTypePointer Function %uchar")),
              Contains("private_memory"));
}

TEST(Kernel, AGenericPointerReachesOnlyTheSpacesThatFlowIntoIt) {
  const auto through = [](const std::string& pointer) {
    return ModuleVariables(Kernel(R"(%slot = OpVariable %holder Function
%v = OpVariable %private Function
%own = OpPtrCastToGeneric %generic %v
%given = OpPtrCastToGeneric %generic %out
OpStore %slot )" + pointer + R"(
%p = OpLoad %generic %slot
OpStore %p %u1)",
                                  "%generic = OpTypePointer Generic %uint\n"
                                  "%holder = OpTypePointer Function %generic"));
  };
  EXPECT_THAT(through("%given"), UnorderedElementsAre("memory", "arguments"));
  EXPECT_THAT(through("%own"), UnorderedElementsAre("private_memory"));
}

TEST(Kernel, AddressesNeedNo64BitIntegers) {
  const auto program = test::Prepare(Kernel(R"(%i = OpLoad %uint %out
%wide = OpSConvert %ulong %i
%square = OpIMul %ulong %wide %wide
%p = OpInBoundsPtrAccessChain %global %out %square
OpStore %p %u1)"));
  ASSERT_NE(program, nullptr);
  EXPECT_TRUE(std::ranges::none_of(program->module->globals(), [](const spirv::Instruction& type) {
    return type.op == spv::Op::OpTypeInt && type[0] == 64;
  }));
}

TEST(Kernel, AcceptsWhatLlvmSpirvGetsWrong) {
  const std::string text = Kernel(R"(%i = OpLoad %uint %out
OpSwitch %i %late 1 %early 2 %early
%early = OpLabel
%merged = OpPhi %uint %u0 %entry %u0 %entry %sum %late
OpStore %out %merged
OpBranch %end
%use = OpLabel
OpStore %out %sum
OpBranch %end
%late = OpLabel
%v = OpVariable %private Function
%sum = OpIAdd %uint %i %i
%zero = OpIEqual %bool %i %u0
OpBranchConditional %zero %use %early
%end = OpLabel)",
                                  "",
                                  "OpDecorate %v Alignment 4\n"
                                  "OpDecorate %v Alignment 4");
  EXPECT_NE(KernelAfter("kernel-repair", text), nullptr);
  const auto program = test::Prepare(text);
  ASSERT_NE(program, nullptr);
  EXPECT_TRUE(program->from_kernel);
  EXPECT_THAT(RunKernel(text, {0, 3}), ElementsAre(0, 6));
}

TEST(Kernel, ACallTreeIsNotInlined) {
  constexpr int kDepth = 60;
  std::string functions;
  for (int i = 0; i < kDepth; ++i) {
    absl::SubstituteAndAppend(&functions, R"(%f$0 = OpFunction %void None %signature
%p$0 = OpFunctionParameter %global
%l$0 = OpLabel
)",
                              i);
    if (i > 0) {
      absl::SubstituteAndAppend(
          &functions,
          "%a$0 = OpFunctionCall %void %f$1 %p$0\n%b$0 = OpFunctionCall %void %f$1 %p$0\n", i,
          i - 1);
    }
    absl::SubstituteAndAppend(&functions, "OpStore %p$0 %u1\nOpReturn\nOpFunctionEnd\n", i);
  }
  const auto program = test::Prepare(
      Kernel(absl::StrCat("%r = OpFunctionCall %void %f", kDepth - 1, " %out"), functions));
  ASSERT_NE(program, nullptr);
  EXPECT_EQ(program->module->functions().size(), kDepth);
}

TEST(Kernel, RefusesDoublesOnlyWhereTheyAreComputedWith) {
  const std::string types = "%real = OpTypePointer CrossWorkgroup %double";
  const std::string load = "%p = OpBitcast %real %out\n%x = OpLoad %double %p\n";
  EXPECT_THAT(ModuleVariables(Kernel(load + "OpStore %p %x", types)), Contains("memory"));
  EXPECT_THAT(Refusal(Kernel(load + "%y = OpFAdd %double %x %x\nOpStore %p %y", types)),
              HasSubstr("Double precision"));
}

// The operands of each instruction of the shader that has this opcode, with constants as values.
std::vector<std::vector<uint32_t>> Operands(const std::string& text, spv::Op op, uint32_t first,
                                            bool are_ids) {
  std::vector<std::vector<uint32_t>> found;
  const auto program = test::Prepare(text);
  if (program == nullptr) return found;
  const spirv::Module& module = *program->module;
  for (const spirv::Function& function : module.functions()) {
    for (const spirv::Block& block : function.blocks) {
      for (const spirv::Instruction& instruction : block.body) {
        if (instruction.op != op) continue;
        found.emplace_back();
        for (const uint32_t word : instruction.From(first))
          found.back().push_back(are_ids ? module[word][0] : word);
      }
    }
  }
  return found;
}

TEST(Kernel, AnAtomicKeepsItsOrderFromOpenClC2) {
  const auto operands = [](const std::string& version) {
    return Operands(Kernel("%old = OpAtomicIIncrement %uint %out %workgroup %sequential",
                           "%workgroup = OpConstant %uint 2\n%sequential = OpConstant %uint 16",
                           "OpSource OpenCL_C " + version),
                    spv::Op::OpAtomicIIncrement, 1, true);
  };
  const auto ordered = static_cast<uint32_t>(spv::MemorySemanticsMask::AcquireRelease |
                                             spv::MemorySemanticsMask::UniformMemory);
  EXPECT_THAT(operands("102000"), ElementsAre(ElementsAre(1, 0)));
  EXPECT_THAT(operands("200000"), ElementsAre(ElementsAre(2, ordered)));
}

TEST(Kernel, AVolatileAccessStaysVolatile) {
  EXPECT_THAT(Operands(Kernel("OpStore %out %u0 Volatile|Aligned 4\nOpStore %out %u1 Aligned 4"),
                       spv::Op::OpStore, 2, false),
              ElementsAre(ElementsAre(1), IsEmpty()));
}

TEST(Kernel, SaysWhetherNullIsSeen) {
  const auto is_seen = [](const std::string& body) {
    const auto program =
        test::Prepare(Kernel(body + "\nOpStore %out %u1", "%null = OpConstantNull %global"));
    return program != nullptr &&
           std::ranges::any_of(program->module->globals(), [&](const spirv::Instruction& global) {
             return global.op == spv::Op::OpVariable &&
                    program->module->Has(global.id, spv::Decoration::UserSemantic);
           });
  };
  EXPECT_FALSE(is_seen("%next = OpPtrAccessChain %global %out %u1"));
  EXPECT_TRUE(is_seen("%same = OpPtrEqual %bool %out %null"));
  EXPECT_TRUE(is_seen("%bits = OpConvertPtrToU %ulong %out"));
  EXPECT_TRUE(is_seen("%bits = OpBitcast %ulong %out"));
}

TEST(Kernel, RefusesFloatRulesThatWgslCannotAskFor) {
  const auto refusal = [](const std::string& annotation) {
    return Refusal(Kernel("%x = OpConvertUToF %float %u1\n%y = OpFAdd %float %x %x",
                          "%float = OpTypeFloat 32", annotation,
                          "OpCapability RoundingModeRTZ\nOpCapability DenormPreserve"));
  };
  EXPECT_THAT(refusal("OpDecorate %y FPRoundingMode RTP"), HasSubstr("rounding-mode: "));
  EXPECT_THAT(refusal("OpExecutionMode %main RoundingModeRTZ 32"), HasSubstr("rounding-mode: "));
  EXPECT_THAT(refusal("OpExecutionMode %main DenormPreserve 32"), HasSubstr("float-controls: "));
}

TEST(Kernel, RefusesFunctionPointers) {
  EXPECT_THAT(Refusal(Kernel("%p = OpBitcast %code %out\n"
                             "%r = OpFunctionPointerCallINTEL %void %p %out",
                             "%code = OpTypePointer CodeSectionINTEL %signature", "",
                             "OpCapability FunctionPointersINTEL\n"
                             "OpExtension \"SPV_INTEL_function_pointers\"")),
              HasSubstr("A function pointer"));
}

TEST(Kernel, RefusesRecursion) {
  EXPECT_THAT(
      Refusal(Kernel("%r = OpFunctionCall %void %f %out", R"(%f = OpFunction %void None %signature
%p = OpFunctionParameter %global
%start = OpLabel
%again = OpFunctionCall %void %f %p
OpReturn
OpFunctionEnd)")),
      HasSubstr("Recursion"));
}

TEST(Kernel, RefusesAHugeVariable) {
  const std::string messages =
      Refusal(Kernel("%v = OpVariable %pointer Function\n%a = OpConvertPtrToU %uint %v",
                     "%many = OpConstant %uint 5000000\n%array = OpTypeArray %uint %many\n"
                     "%pointer = OpTypePointer Function %array"));
  EXPECT_THAT(messages, HasSubstr("too large"));
  EXPECT_THAT(messages, Not(HasSubstr("invalid")));
}

}  // namespace
}  // namespace spv2wgsl::legalize
