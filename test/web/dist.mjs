// What tools/npm/build.sh made. The tests here end in .spec.mjs, so that the native suite, which has no
// such build, leaves them out.
import { fileURLToPath } from 'node:url';

export const pathOf = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
export const DIST = pathOf('build-web/dist');
export const web = await import(new URL('../../build-web/dist/package/index.js', import.meta.url));

/** Assembly for a compute shader that runs `body` on the words of `%buffer`. */
export const computeShader = ({ names = '', annotations = '', globals = '', functions = '', body = '' }) => `
OpCapability Shader
OpCapability Int64
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %buffer
OpExecutionMode %main LocalSize 1 1 1
${names}
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
OpDecorate %Buffer Block
OpMemberDecorate %Buffer 0 Offset 0
${annotations}
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%zero = OpConstant %uint 0
%one = OpConstant %uint 1
%Buffer = OpTypeStruct %uint
%to_Buffer = OpTypePointer StorageBuffer %Buffer
%to_uint = OpTypePointer StorageBuffer %uint
%buffer = OpVariable %to_Buffer StorageBuffer
${globals}
%main = OpFunction %void None %signature
%entry = OpLabel
%word = OpAccessChain %to_uint %buffer %zero
%v0 = OpLoad %uint %word
%test = OpIEqual %bool %v0 %one
${body}
OpReturn
OpFunctionEnd
${functions}
`;
