// Executable cases: NAME.spvasm with one compute entry point, and NAME.json beside it:
//
//   {"dispatch": [x, y, z],
//    "buffers": [{"group": 0, "binding": 0, "kind": "storage" | "read-only-storage" | "uniform",
//                 "init": [u32...], "expect": [u32...], "float_tolerance": 1e-5}]}
//
// "expect" and "float_tolerance" are optional.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { runCompute, validate } from './dawn.mjs';
import { compile, translate } from './toolchain.mjs';

const asFloat = (word) => new Float32Array(new Uint32Array([word]).buffer)[0];

/**
 * Asserts that `got` starts with the words `expected`. With a tolerance, words that differ are compared
 * as f32, relative to the expected value, so an expected zero or infinity must be met exactly.
 */
export function expectWords(got, expected, { tolerance, label = 'buffer' } = {}) {
  const agrees = (at) => {
    if (got[at] === expected[at] >>> 0) return true;
    if (tolerance === undefined || at >= got.length) return false;
    const [a, b] = [asFloat(got[at]), asFloat(expected[at])];
    return Number.isFinite(b) ? Math.abs(a - b) <= tolerance * Math.abs(b) : Object.is(a, b);
  };
  const wrong = [...expected.keys()].filter((at) => !agrees(at));
  if (wrong.length === 0) return;
  const show = (word) => (tolerance === undefined ? `0x${(word >>> 0).toString(16)}` : asFloat(word));
  assert.fail(`${label}, word ${wrong[0]}: got ${show(got[wrong[0]])}, expected ${show(expected[wrong[0]])} ` +
    `(${wrong.length} of ${expected.length} words differ)`);
}

/** Translates a case, validates the WGSL, runs it and asserts the expected words. */
export async function checkCase(path) {
  const plan = JSON.parse(readFileSync(path.replace(/\.\w+$/, '.json'), 'utf8'));
  assert.ok(plan.buffers.some(({ expect }) => expect?.length), 'the case expects nothing');
  const { wgsl } = await translate(await compile(path));
  await validate(wgsl);
  const results = await runCompute({ wgsl, ...plan });
  plan.buffers.forEach(({ group, binding, expect = [], float_tolerance: tolerance }, index) =>
    expectWords(results[index], expect, { tolerance, label: `group ${group} binding ${binding}` }));
}
