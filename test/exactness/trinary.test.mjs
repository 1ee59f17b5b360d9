// SPV_AMD_shader_trinary_minmax. lavapipe lacks it, so the expected values come from sorting.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { compileGlsl, runCompute, translate, validate } from '../exec/index.mjs';

const KINDS = [
  ['uint', 'uvec2', Uint32Array, [0, 7, 0x80000000, 0xffffffff]],
  ['int', 'ivec2', Int32Array, [-0x80000000, -1, 0, 7]],
  ['float', 'vec2', Float32Array, [-2.5, -1, 0.25, 3]],
];

for (const [scalar, vector, Values, values] of KINDS) {
  test(`the least, middle and greatest of three ${scalar}s`, async () => {
    const { wgsl } = await translate(await compileGlsl(`#version 460
      #extension GL_AMD_shader_trinary_minmax : require
      layout(local_size_x = 64) in;
      layout(binding = 0) buffer B { ${scalar} n[]; };
      void main() {
        uint at = 3 * gl_LocalInvocationIndex;
        ${scalar} a = n[at], b = n[at + 1], c = n[at + 2];
        n[at] = min3(a, b, c);
        n[at + 1] = mid3(${vector}(c, a), ${vector}(c, b), ${vector}(a, c)).y;
        n[at + 2] = max3(a, b, c);
      }`));
    await validate(wgsl);

    const triples = values.flatMap((a) => values.flatMap((b) => values.map((c) => [a, b, c])));
    const words = (rows) => [...new Uint32Array(Values.from(rows.flat()).buffer)];
    const [got] = await runCompute({ wgsl, buffers: [{ binding: 0, init: words(triples) }] });
    assert.deepEqual([...got], words(triples.map((triple) => triple.toSorted((a, b) => a - b))));
  });
}
