// What a host would otherwise have to guess.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assemble, run, runCompute, scratchPath } from '../exec/index.mjs';
import { compileOpenCl } from '../producers/opencl.mjs';
import { EXPLICIT_TYPES, checked, compileStage, reflect } from './shaders.mjs';

test('an override whose SpecId WGSL cannot hold has no id, and is set by name', async () => {
  const small = await compileStage('comp', `layout(constant_id = 77) const int K = 1;
    layout(binding = 0) buffer B { int x; }; void main() { x = K; }`);
  const text = await run('spirv-dis', [small]);
  const { wgsl, reflection } = await checked(await assemble(text.replace('SpecId 77', 'SpecId 70000')));
  assert.deepEqual(reflection.overrides, [{ name: 'K', originalName: 'K', type: 'i32', default: 1 }]);
  const [words] = await runCompute({ wgsl, buffers: [{ binding: 0, init: [0] }], constants: { K: 9 } });
  assert.deepEqual([...words], [9]);
});

test('fixed constants are listed with their values', async () => {
  const { overrides, fixedConstants } = await reflect('comp', `${EXPLICIT_TYPES}
    layout(constant_id = 1) const uint ROWS = 3;
    layout(constant_id = 2) const int64_t WIDE = -9007199254740993l;
    layout(constant_id = 3) const bool FOG = false;
    layout(constant_id = 4) const float FAR = 1;
    layout(constant_id = 5) const float16_t HALF = 1.0hf;
    layout(constant_id = 6) const int OPEN = -2;
    layout(binding = 0) buffer B { float b[]; };
    void main() { float t[ROWS]; t[OPEN + 2] = FOG ? FAR : HALF; b[0] = t[int(b[1])] + float(WIDE); }`,
  { constants: { FOG: true, FAR: '0xff800000', 5: 0.5 } });
  assert.deepEqual(overrides.map(({ id, default: value }) => [id, value]), [[6, -2]]);
  assert.deepEqual(fixedConstants.sort((a, b) => a.id - b.id), [
    { id: 1, name: 'ROWS', type: 'u32', value: 3 },
    { id: 2, name: 'WIDE', type: 'i64', value: '-9007199254740993' },
    { id: 3, name: 'FOG', type: 'bool', value: true },
    { id: 4, name: 'FAR', type: 'f32', value: '-Infinity' },
    { id: 5, name: 'HALF', type: 'f16', value: 0.5 },
  ]);
});

test('each texture is paired with its samplers, through calls and arrays', async () => {
  const { resources, entryPoints: [main] } = await reflect('frag', `
    layout(binding = 0) uniform texture2D a;
    layout(binding = 1) uniform texture2D b;
    layout(binding = 2) uniform texture2D shadow;
    layout(binding = 3) uniform sampler near;
    layout(binding = 4) uniform sampler far;
    layout(binding = 5) uniform sampler2D maps[2];
    layout(binding = 6) uniform sampler2D fetched;
    layout(location = 0) flat in int i;
    layout(location = 0) out vec4 c;
    vec4 inner(sampler s, texture2D t) { return texture(sampler2D(t, s), vec2(0)); }
    vec4 outer(texture2D t, sampler s) { return inner(s, t); }
    void main() {
      c = outer(a, near) + outer(b, far) + texture(sampler2DShadow(shadow, near), vec3(0))
        + texture(maps[i], vec2(0)) + texelFetch(fetched, ivec2(0), 0);
    }`);
  assert.deepEqual(main.sampledPairs.map(({ texture, sampler }) => `${resources[texture].name} ${resources[sampler].name}`),
    ['a near', 'b far', 'shadow near_comparison', 'maps_0 maps_0_sampler', 'maps_1 maps_1_sampler']);
});

test('each vertex attribute has a format', async () => {
  const { entryPoints: [main] } = await reflect('vert', `${EXPLICIT_TYPES}
    layout(location = 0) in vec3 a; layout(location = 1) in int b; layout(location = 2) in uvec2 c;
    layout(location = 3) in f16vec3 d; layout(location = 4) in mat2 e;
    void main() { gl_Position = vec4(a + vec3(d), b + gl_VertexIndex) + (e * vec2(c)).xyxy; }`);
  assert.deepEqual(main.inputs.filter(({ format }) => format).map(({ location, format }) => `${location} ${format}`).sort(),
    ['0 float32x3', '1 sint32', '2 uint32x2', '3 float16x4', '4 float32x2', '5 float32x2']);
});

test('entry points with different views of one image each have their own entry', async () => {
  const module = scratchPath('.spv');
  await run('slangc', [scratchPath('.slang', `[[vk::binding(0)]] [vk::image_format("rgba8")] RWTexture2D<float4> t;
    [shader("compute")] [numthreads(1, 1, 1)] void fill() { t[uint2(0)] = float4(1); }
    [shader("vertex")] float4 draw() : SV_Position { return t[uint2(0)]; }`), '-target', 'spirv', '-O0', '-o', module]);
  const { entryPoints, resources } = (await checked(module)).reflection;
  const views = ({ resources: own }) => own.map((i) => [resources[i].layout.visibility, resources[i].layout.storageTexture.access]);
  assert.deepEqual(entryPoints.map(views), [[[4, 'write-only']], [[1, 'read-only']]]);
});

const kernel = async (source) =>
  (await checked(await compileOpenCl(source, { target: 'spir', level: '-O2' }))).reflection.resources;

test('a kernel\'s arguments have a kind and an address space', async () => {
  const [memory, { members }] = await kernel(`typedef struct { int a, b; } Pair;
    kernel void k(global int* out, constant int* table, local int* scratch, uint n, Pair pair) {
      scratch[n] = table[pair.a]; barrier(CLK_LOCAL_MEM_FENCE); *out = scratch[pair.b]; }`);
  assert.deepEqual(members.map(({ name, kind, addressSpace }) => [name, kind, addressSpace]), [
    ['out', 'pointer', 'global'], ['table', 'pointer', 'constant'], ['scratch', 'pointer', 'local'],
    ['n', 'value', undefined], ['pair', 'value', undefined]]);
  assert.equal(memory.reservedBytes, 0);
});

test('data after the reserved bytes is not taken for null', async () => {
  const { wgsl, reflection: { resources: [{ reservedBytes }] } } = await checked(await compileOpenCl(
    'kernel void k(global int* in, global int* out) { *out = in ? *in : -1; }', { target: 'spir', level: '-O2' }));
  assert.equal(reservedBytes, 128);
  const [words] = await runCompute({ wgsl, buffers: [
    { binding: 0, init: [...Array(reservedBytes / 4).fill(0), 42, 0] },
    { binding: 1, kind: 'uniform', init: [reservedBytes, reservedBytes + 4, 0, 0] }] });
  assert.equal(words.at(-1), 42);
});
