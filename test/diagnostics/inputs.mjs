// Small modules, from a few lines of source.
import { assemble, compileGlsl, scratchPath } from '../exec/index.mjs';
import { BUILDS, compileOpenCl } from '../producers/opencl.mjs';

const EXTENSIONS = ['GL_KHR_shader_subgroup_ballot', 'GL_KHR_memory_scope_semantics', 'GL_ARB_sparse_texture_clamp',
  'GL_EXT_shader_explicit_arithmetic_types', 'GL_EXT_shader_8bit_storage', 'GL_EXT_maximal_reconvergence',
  'GL_EXT_spirv_intrinsics', 'GL_EXT_demote_to_helper_invocation'];
const PREAMBLE = `#version 450\n${EXTENSIONS.map((name) => `#extension ${name} : enable\n`).join('')}`;

export const comp = (text) => compileGlsl(`${PREAMBLE}layout(local_size_x = 4) in;\n${text}`);
export const vert = (text) => compileGlsl(PREAMBLE + text, 'vert');
/** It has the input `uv` and the output `color`. */
export const frag = (text) =>
  compileGlsl(`${PREAMBLE}layout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;\n${text}`, 'frag');
export const kernel = (text) => compileOpenCl(text, BUILDS[1]);
export const file = (suffix, contents) => Promise.resolve(scratchPath(suffix, contents));
export { assemble };

/** An empty compute shader, as text, with more lines in each section. */
export const computeText = ({ capabilities = '', modes = 'OpExecutionMode %main LocalSize 1 1 1', decorations = '', globals = '', body = 'OpReturn' } = {}) => `
  OpCapability Shader
  ${capabilities}
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main"
  ${modes}
  ${decorations}
  %void = OpTypeVoid
  %fn = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  ${globals}
  %main = OpFunction %void None %fn
  %entry = OpLabel
  ${body}
  OpFunctionEnd`;
