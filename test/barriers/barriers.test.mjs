// Runs shaders whose barriers WGSL cannot prove uniform, as compiled and after `spirv-opt -O`.
// BARRIER_SEEDS=FIRST:END picks the random programs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { compile, compileGlsl, expectWords, optimize, runCompute, translate, validate } from '../exec/index.mjs';
import { GROUPS, generate } from './program.mjs';

const DATA = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const INPUTS = [5, 3, 0, 0];

// `votes` says whether the WGSL may spend workgroup memory on a vote.
const SHADERS = {
  'already-uniform': { expected: [12, 14, 0, 2, 4, 6, 8, 8], votes: false },
  'early-return': { expected: [180, 181, 182, 183, 184, 6, 7, 8] },
  'full-memory': { expected: [3, 6, 9, 12, 15, 6, 7, 8] },
  'shrinking-reduction': { expected: [36, 20, 10, 12, 5, 6, 7, 8] },
  'counted-reduction': { expected: [15, 15, 15, 15, 15, 6, 7, 8], votes: false },
  'conditions-in-memory': { expected: [5, 6, 7, 0, 1, 2, 3, 4] },
  'idle-callee': { expected: [20, 21, 22, 23, 24, 6, 7, 8, 19] },
  'switch-in-nested-loops': { expected: [3327, 3326, 3325, 3324, 3323, 3322, 3321, 3320] },
  'subgroup-after-return': { expected: [101, 2, 101, 4, 101, 6, 101, 8], votes: false },
};

async function check(module, { data, inputs, expected, groups = 1, votes = true }) {
  for (const [label, variant] of [['plain', module], ['optimized', await optimize(module)]]) {
    const { wgsl } = await translate(variant);
    if (!votes) assert.doesNotMatch(wgsl, /workgroupUniformLoad/);
    await validate(wgsl);
    const buffers = [{ binding: 0, init: data }, { binding: 1, kind: 'uniform', init: inputs }];
    const [words] = await runCompute({ wgsl, buffers, dispatch: [groups, 1, 1] });
    expectWords(words, expected, { label });
  }
}

for (const [name, plan] of Object.entries(SHADERS)) {
  test(name, async () => {
    const module = await compile(fileURLToPath(new URL(`${name}.comp`, import.meta.url)));
    await check(module, { data: DATA, inputs: INPUTS, ...plan });
  });
}

const [first, end] = (process.env.BARRIER_SEEDS ?? '0:12').split(':').map(Number);
for (let seed = first; seed < end; ++seed) {
  test(`random program ${seed}`, async () => {
    const { glsl, inputs, expected } = generate(seed);
    await check(await compileGlsl(glsl), { data: expected.map(() => 0), inputs, expected, groups: GROUPS });
  });
}
