// The test library must be able to fail: these run it on hand-written WGSL.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { expectWords, runCompute, validate } from './index.mjs';

const SCALE = `
@id(3) override factor: f32 = 1;
@group(1) @binding(2) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= factor; }`;

test('runs a shader with overrides and an unused buffer', async () => {
  const [unused, data] = await runCompute({
    wgsl: SCALE, dispatch: [2, 1, 1], constants: { 3: 4 },
    buffers: [{ binding: 0, init: [7] }, { group: 1, binding: 2, init: new Float32Array([1, 2, 3]) }],
  });
  assert.deepEqual([...unused], [7]);
  assert.deepEqual([...new Float32Array(data.buffer)], [4, 8, 3]);
});

test('reports a missing buffer', () => assert.rejects(runCompute({ wgsl: SCALE, buffers: [] }), /Dawn: /));

test('asks both validators', async () => {
  await validate(SCALE);
  await assert.rejects(validate('fn f() { let x: u32 = 1.5; }'), /Dawn: /);
  await assert.rejects(validate('fn f(p: ptr<storage, u32>) {}'), /naga: /);
});

test('has naga resolve overrides and compile', async () => {
  const sized = (length) => `override length = ${length}; var<workgroup> list: array<u32, length>;
    @compute @workgroup_size(1) fn main() { list[0] = 1; }`;
  await validate(sized(1));
  await assert.rejects(validate(sized(0)), /naga: /);
});

test('compares words exactly, or as floats within a tolerance', () => {
  assert.throws(() => expectWords([0x3f800001], [0x3f800000]), /word 0/);
  expectWords([0x3f800001], [0x3f800000], { tolerance: 1e-6 });
  assert.throws(() => expectWords([1], [0], { tolerance: 1e-6 }), /word 0/);
});
