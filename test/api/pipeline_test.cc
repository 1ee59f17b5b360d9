#include "api/pipeline.h"

#include <gmock/gmock.h>

#include "support/assemble.h"

namespace spv2wgsl::api {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr char kHalfKernel[] = R"(OpCapability Addresses
OpCapability Kernel
OpCapability Float16
OpMemoryModel Physical32 OpenCL
OpEntryPoint Kernel %main "k"
%file = OpString "k.cl"
%void = OpTypeVoid
%half = OpTypeFloat 16
%pointer = OpTypePointer CrossWorkgroup %half
%signature = OpTypeFunction %void %pointer
%main = OpFunction %void None %signature
%data = OpFunctionParameter %pointer
%entry = OpLabel
OpLine %file 42 3
%x = OpLoad %half %data
%y = OpFAdd %half %x %x
OpStore %data %y
OpReturn
OpFunctionEnd
)";

TEST(Pipeline, AnErrorAfterAPassNamesWhatTheUserWrote) {
  Options options;
  options.extensions.f16 = false;
  for (const Result& result : {TranslateFileContents(kHalfKernel, options),
                               Translate(test::Assemble(kHalfKernel), options)}) {
    ASSERT_FALSE(result.ok);
    const Diagnostic& d = result.diagnostics.back();
    EXPECT_EQ(d.file, "k.cl");
    EXPECT_EQ(d.line, 42U);
    EXPECT_EQ(d.function, "k");
    EXPECT_THAT(d.instruction, HasSubstr(" = OpLoad %half %"));
  }
}

TEST(DumpModule, ShowsTheModuleOnEitherSideOfAPass) {
  EXPECT_THAT(DumpModule(kHalfKernel, "load").text, HasSubstr("OpEntryPoint Kernel"));
  EXPECT_THAT(DumpModule(kHalfKernel, "kernel").text, HasSubstr("OpEntryPoint GLCompute"));

  const std::string unstructured = test::ComputeShader(
      "%entry = OpLabel\nOpBranch %top\n%top = OpLabel\nOpBranchConditional %true %top %end\n"
      "%end = OpLabel\nOpReturn");
  EXPECT_THAT(DumpModule(unstructured, "remove-merges").text, Not(HasSubstr("OpLoopMerge")));
  EXPECT_THAT(DumpModule(unstructured, "structurize").text, HasSubstr("OpLoopMerge"));
}

TEST(DumpModule, EveryDumpTranslates) {
  for (const std::string_view pass : PassNames()) {
    const ModuleDump dump = DumpModule(kHalfKernel, pass);
    EXPECT_TRUE(dump.ok && TranslateFileContents(dump.text).ok) << pass;
  }
}

TEST(DumpModule, ListsThePassesForAnyOtherName) {
  const ModuleDump dump = DumpModule(kHalfKernel, "");
  EXPECT_FALSE(dump.ok);
  EXPECT_THAT(dump.diagnostics.at(0).hint, HasSubstr("load, kernel-repair, "));
}

}  // namespace
}  // namespace spv2wgsl::api
