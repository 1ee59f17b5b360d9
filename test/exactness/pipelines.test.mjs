// Valid modules whose plainest translation Dawn or naga would reject, and memory that invocations share.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { comp } from '../diagnostics/inputs.mjs';
import { expectWords, run, runCompute, scratchPath, translate, validate } from '../exec/index.mjs';
import { checkReflection } from '../exec/reflection.mjs';

const WORDS = 'layout(binding = 0) buffer B { uint n[]; };';

async function expectResult(source, init, expected, settings = {}) {
  const { wgsl } = await translate(await comp(source));
  await validate(wgsl);
  expectWords((await runCompute({ wgsl, buffers: [{ binding: 0, init }], ...settings }))[0], expected);
  return wgsl;
}

test('smoothstep between f16 edges that are too far apart', async () => {
  const source = 'layout(binding = 0) buffer B { float16_t h; }; void main() { h = smoothstep(-1.hf, 65504.hf, h); }';
  await validate((await translate(await comp(source))).wgsl);
});

test('constant composites beside an override', () => expectResult(`layout(constant_id = 0) const uint K = 9u; ${WORDS}
  void main() { bvec2 on = bvec2(true); float k = float(K); vec2 v = vec2(k, 2.); mat2 m = mat2(v, v); uint i = uint(k);
    n[0] = uint(on.y) + K; n[1] = uint(v.y * v.x); n[2] = uint(m[1].x) + K; n[3] = uint[](4u, 5u)[i % 2u]; }`,
[0, 0, 0, 0], [10, 18, 18, 5]));

test('arithmetic on overrides that overflows where it does not run', () => expectResult(`layout(constant_id = 0) const float K = 1.; ${WORDS}
  void main() { if (n[0] == 9u) n[1] = uint(K * 4. + (K + K) + (-K - K) + K / .5 + (K * .5 + 1.) + length(vec2(K) * K)); n[2] = 1u; }`,
[0, 0, 0], [0, 0, 1], { constants: { 0: 3.4e38 } }));

for (const [block, words, length] of [
  ['vec4 head; float items[];', 5, 1], ['vec4 head; float items[];', 7, 3], ['mat4 head; vec2 items[];', 18, 1], ['vec3 head; uint items[];', 5, 2],
]) {
  test(`the length of { ${block} } in ${words} words`, () => expectResult(
    `layout(binding = 0) buffer B { ${block} }; void main() { head[0]${block.startsWith('mat') ? '[0]' : ''} = float(items.length()); }`,
    Array(words).fill(0), new Uint32Array(Float32Array.of(length).buffer)));
}

for (const [declaration, place] of [
  ['uint s[4096]', 's[i]'], ['vec4 s[1024]', 's[i].y'], ['float s[2][2048]', 's[i % 2u][i / 2u]'], ['struct { uint a[4]; ivec4 b[1023]; } s', 's.b[i].x'],
]) {
  test(`a vote borrows from "${declaration}", which fills the workgroup's memory`, async () => {
    // Invocation i makes i + 1 rounds, and what it stored before must outlast the votes.
    const wgsl = await expectResult(`${WORDS} shared ${declaration};
      void main() { uint i = gl_LocalInvocationIndex, rounds = 0u; ${place} = 7;
        for (uint k = 0u; k <= n[i]; ++k) { barrier(); ${place} += 1; ++rounds; }
        n[i] = rounds * 100u + uint(${place}); }`, [0, 1, 2, 3], [108, 209, 310, 411]);
    assert.equal(wgsl.match(/var<workgroup>/g).length, 1);
  });
}

test('a component that is stored alone is not part of a vector', async () => {
  const { wgsl } = await translate(await comp(`layout(binding = 0) buffer B { vec4 whole; vec4 parts; layout(row_major) mat2 rows; };
    shared uvec2 pair; shared mat2 square;
    void main() { uint i = gl_LocalInvocationIndex; pair[i & 1u] = i; square[1].y = 1.; barrier();
      whole = vec4(pair, square[1]); parts[i] = 1.; rows[i & 1u] = vec2(2); }`));
  await validate(wgsl);
  for (const declaration of ['whole: vec4f', 'parts: array<f32, 4>', 'rows: array<array<f32, 2>, 2>', 'pair: array<u32, 2>', 'square: array<array<f32, 2>, 2>']) {
    assert.ok(wgsl.includes(declaration), `${declaration} in\n${wgsl}`);
  }
});

test('coherent and volatile data goes through atomics', async () => {
  for (const qualifier of ['coherent', 'volatile']) {
    const wgsl = await expectResult(`layout(binding = 0) ${qualifier} buffer B { uvec2 v; mat2 m; };
      void main() { if (gl_LocalInvocationIndex == 0u) { v = v.yx; m = transpose(m); } }`,
    [1, 2, 0x3f800000, 0x40000000, 0x40400000, 0x40800000], [2, 1, 0x3f800000, 0x40400000, 0x40000000, 0x40800000]);
    assert.doesNotMatch(wgsl, /^ {2}\w+: (vec|mat)/m);
    assert.match(wgsl, /atomicLoad/);
  }
});

for (const [format, reader] of [['rgba8', 'vertex'], ['r32f', 'vertex'], ['rg32f', 'fragment']]) {
  test(`one entry point writes an ${format} image, and a ${reader} shader reads it`, async () => {
    const module = scratchPath('.spv');
    await run('slangc', [scratchPath('.slang', `[[vk::binding(0)]] [vk::image_format("${format}")] RWTexture2D<float4> t;
      float4 read() { return t[uint2(0)]; }
      [shader("compute")] [numthreads(1, 1, 1)] void fill() { t[uint2(0)] = float4(1); }
      [shader("${reader}")] float4 draw() : ${reader === 'vertex' ? 'SV_Position' : 'SV_Target'} { return read(); }`),
    '-target', 'spirv', '-O0', '-fvk-use-entrypoint-name', '-o', module]);
    const translation = await translate(module, { flags: ['--strict'] });
    await validate(translation.wgsl);
    await checkReflection(translation);
    const { entryPoints, resources } = translation.reflection;
    assert.deepEqual(entryPoints.map((entry) => resources[entry.resources[0]].layout.storageTexture.access), ['write-only', 'read-only']);
  });
}
