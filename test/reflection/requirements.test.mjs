// Features, language features and limits. Dawn judges each limit: it must be enough, and one less must not.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { gpu } from '../exec/dawn/device.mjs';
import { build } from '../exec/dawn/pipelines.mjs';
import { compileOpenCl } from '../producers/opencl.mjs';
import { EXPLICIT_TYPES, checked, glsl, reflect, repeat } from './shaders.mjs';

const OUT = 'layout(set = 1, binding = 0) buffer Out { float x; };';
const buffers = (count, kind) => repeat(count, (i) => `layout(binding = ${i}) ${kind} B${i} { float b${i}; };`);
const sum = (count, term) => `0.0 ${repeat(count, (i) => `+ ${term(i)}`)}`;

const LIMITS = {
  'a shader at every default': ['comp', {}, `layout(local_size_x = 256) in; shared float s[4096];
    layout(set = 3, binding = 999) buffer Out { float x; }; ${buffers(7, 'buffer')}
    void main() { s[gl_LocalInvocationIndex] = ${sum(7, (i) => `b${i}`)}; barrier(); x = s[1]; }`],
  'invocations': ['comp', { maxComputeInvocationsPerWorkgroup: 1024 },
    `layout(local_size_x = 32, local_size_y = 32) in; ${OUT} void main() { x = 1; }`],
  'a size that is an override': ['comp', { maxComputeInvocationsPerWorkgroup: 300, maxComputeWorkgroupSizeY: 300 },
    `layout(local_size_y = 300, local_size_y_id = 0) in; ${OUT} void main() { x = 1; }`],
  'depth': ['comp', { maxComputeWorkgroupSizeZ: 65 },
    `layout(local_size_z_id = 0) in; ${OUT} void main() { x = 1; }`, { constants: { 0: 65 } }],
  'workgroup memory': ['comp', { maxComputeWorkgroupStorageSize: 16416 }, `layout(constant_id = 0) const int N = 4097;
    shared float s[N], one, unused[100]; ${OUT} void main() { s[int(x)] = 1; one = x; barrier(); x = s[1] + one; }`],
  'storage buffers': ['vert', { maxStorageBuffersPerShaderStage: 9 },
    `${buffers(10, 'readonly buffer')} void main() { gl_Position = vec4(${sum(9, (i) => `b${i}`)}); }`],
  'textures': ['comp', { maxSampledTexturesPerShaderStage: 17 },
    `layout(binding = 0) uniform sampler2D t[17]; ${OUT} void main() { x = texelFetch(t[int(x)], ivec2(0), 0).x; }`],
  'storage textures': ['comp', { maxStorageTexturesPerShaderStage: 5 }, `layout(binding = 0, r32f) uniform image2D t[5];
    void main() { imageStore(t[gl_WorkGroupID.x], ivec2(0), vec4(1)); }`],
  'an attribute': ['vert', { maxVertexAttributes: 21 }, 'layout(location = 20) in vec4 p; void main() { gl_Position = p; }'],
  'an output and clip distances': ['vert', { maxInterStageShaderVariables: 18 }, `layout(location = 15) out float v;
    out float gl_ClipDistance[5]; void main() { v = 1; gl_ClipDistance[4] = 1; gl_Position = vec4(1); }`],
  'an input': ['frag', { maxInterStageShaderVariables: 21 },
    'layout(location = 20) in vec4 v; layout(location = 0) out vec4 c; void main() { c = v; }'],
  'inputs and built-ins': ['frag', { maxInterStageShaderVariables: 17 }, `layout(location = 0) in float v[16];
    layout(location = 0) out float c; void main() { c = gl_FrontFacing ? v[int(gl_FragCoord.x)] : 0; }`],
};

async function buildWith(requiredLimits, { wgsl, reflection }) {
  const { requiredFeatures } = reflection;
  const device = await (await gpu.requestAdapter()).requestDevice({ requiredFeatures, requiredLimits });
  await build(device, wgsl, reflection).finally(() => device.destroy());
}

for (const [name, [stage, expected, source, options]] of Object.entries(LIMITS)) {
  test(`limits: ${name}`, async () => {
    const translation = await glsl(stage, source, options);
    assert.deepEqual(translation.reflection.requiredLimits, expected);
    await buildWith(expected, translation);
    for (const [limit, value] of Object.entries(expected)) {
      await assert.rejects(buildWith({ ...expected, [limit]: value - 1 }, translation), /exceed|limit|maximum/, limit);
    }
  });
}

test('limits that Dawn cannot raise', async () => {
  const { reflection } = await glsl('frag', `
    layout(set = 4, binding = 1000) uniform Big { vec4 big[4097]; }; ${buffers(12, 'uniform')}
    layout(set = 1, binding = 0) uniform sampler2D t[17];
    layout(set = 2, binding = 0) buffer Huge { vec4 huge[1 << 24]; float last[4]; };
    layout(push_constant) uniform Push { mat4 m; int i; };
    layout(location = 8) out vec4 c;
    void main() { c = m * big[i] + texture(t[i], vec2(${sum(12, (i) => `b${i}`)})) + last[0]; }`,
  { pushConstants: 'immediate', limits: { array_length: 1 << 24 } });
  assert.deepEqual(reflection.requiredLimits, {
    maxBindGroups: 5, maxBindingsPerBindGroup: 1001, maxColorAttachments: 9, maxImmediateSize: 80,
    maxSampledTexturesPerShaderStage: 17, maxSamplersPerShaderStage: 17, maxUniformBuffersPerShaderStage: 13,
    maxUniformBufferBindingSize: 65552, maxStorageBufferBindingSize: 2 ** 28 + 16, maxBufferSize: 2 ** 28 + 16,
  });
});

test('each entry point is charged only for the memory that it reaches', async () => {
  const kernel = (name) => `kernel void ${name}(global int* p) {
    local int s[3000]; s[get_local_id(0)] = *p; barrier(CLK_LOCAL_MEM_FENCE); *p = s[1]; }`;
  const module = await compileOpenCl(kernel('a') + kernel('b'), { target: 'spir', level: '-O2' });
  assert.deepEqual((await checked(module)).reflection.requiredLimits, {});
});

test('the size of immediates covers their padding', async () => {
  for (const [members, size] of [['vec4 v; float a;', 32], ['float a; float16_t h;', 8], ['float16_t a;', 4],
    ['float a; uint8_t byte;', 8], ['layout(offset = 16) float a; float list[2];', 28]]) {
    const { immediate, requiredLanguageFeatures } = await reflect('comp',
      `${EXPLICIT_TYPES} layout(push_constant) uniform P { ${members} }; ${OUT} void main() { x = float(a); }`,
      { pushConstants: 'immediate' });
    assert.deepEqual([immediate.size, requiredLanguageFeatures], [size, ['immediate_address_space']], members);
  }
});

test('language features follow the format, the access and the barrier', async () => {
  const [TIER, READ_WRITE] = ['texture_formats_tier1', 'readonly_and_readwrite_storage_textures'];
  for (const [format, more, language, features] of [
    ['rgba8', '', [], []],
    ['rgba8', 'memoryBarrierImage(); barrier();', [READ_WRITE], []],
    ['r8', '', [TIER], ['texture-formats-tier1']],
    ['r8', 'x = imageLoad(t, ivec2(1)).x;', [READ_WRITE, TIER], ['texture-formats-tier2']],
    ['rgba8', 'x = imageLoad(t, ivec2(1)).x;', [READ_WRITE], ['texture-formats-tier2']],
  ]) {
    const reflection = await reflect('comp', `layout(binding = 0, ${format}) uniform image2D t; ${OUT}
      void main() { imageStore(t, ivec2(0), vec4(1)); ${more} }`);
    assert.deepEqual([reflection.requiredLanguageFeatures, reflection.requiredFeatures], [language, features]);
  }
});
