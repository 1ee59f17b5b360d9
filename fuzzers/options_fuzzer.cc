// Any text as an options file, and what parses applied to a module.
#include <optional>
#include <string>

#include "translation.h"

namespace {

constexpr char kModule[] = R"(OpCapability Shader
OpCapability StorageImageWriteWithoutFormat
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %uv %color %texture %image %push
OpExecutionMode %main OriginUpperLeft
OpName %gain "gain"
OpDecorate %gain SpecId 0
OpDecorate %uv Location 0
OpDecorate %color Location 0
OpDecorate %texture DescriptorSet 0
OpDecorate %texture Binding 0
OpDecorate %image DescriptorSet 0
OpDecorate %image Binding 1
OpDecorate %Push Block
OpMemberDecorate %Push 0 Offset 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%int = OpTypeInt 32 1
%vec2 = OpTypeVector %float 2
%vec4 = OpTypeVector %float 4
%ivec2 = OpTypeVector %int 2
%origin = OpConstantNull %ivec2
%gain = OpSpecConstant %float 1
%Sampled = OpTypeImage %float 2D 0 0 0 1 Unknown
%Texture = OpTypeSampledImage %Sampled
%Image = OpTypeImage %float 2D 0 0 0 2 Unknown
%Push = OpTypeStruct %vec4
%ptr_Texture = OpTypePointer UniformConstant %Texture
%ptr_Image = OpTypePointer UniformConstant %Image
%ptr_Push = OpTypePointer PushConstant %Push
%ptr_in = OpTypePointer Input %vec2
%ptr_out = OpTypePointer Output %vec4
%texture = OpVariable %ptr_Texture UniformConstant
%image = OpVariable %ptr_Image UniformConstant
%push = OpVariable %ptr_Push PushConstant
%uv = OpVariable %ptr_in Input
%color = OpVariable %ptr_out Output
%main = OpFunction %void None %signature
%entry = OpLabel
%1 = OpLoad %Texture %texture
%2 = OpLoad %vec2 %uv
%3 = OpImageSampleImplicitLod %vec4 %1 %2
%4 = OpVectorTimesScalar %vec4 %3 %gain
OpStore %color %4
%5 = OpLoad %Push %push
%6 = OpCompositeExtract %vec4 %5 0
%7 = OpLoad %Image %image
OpImageWrite %7 %origin %6
OpReturn
OpFunctionEnd
)";

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using spv2wgsl::fuzz::Require;
  const std::string_view text = spv2wgsl::fuzz::AsText(data, size);
  spv2wgsl::Options options;
  if (const std::optional<std::string> error = spv2wgsl::ParseOptions(text, options)) {
    Require(!error->empty(), "a refused options file has a message");
    Require(options.resources.empty() && options.constants.empty() && options.validate,
            "a refused options file changes nothing");
    return 0;
  }
  options.reflect = true;
  spv2wgsl::fuzz::CheckTranslation(text, kModule, options);
  return 0;
}
