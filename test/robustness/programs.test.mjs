import { test } from 'node:test';

import { compareProgram } from './programs/compare.mjs';

for (let seed = 0; seed < 20; seed++) {
  test(`generated program ${seed} computes the same on Vulkan and in Dawn`, () => compareProgram(seed, 12));
}
