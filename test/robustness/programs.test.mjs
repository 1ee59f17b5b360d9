import { test } from 'node:test';

import { compareProgram } from './programs/compare.mjs';

// Seed 69 counts the bits of a 32-bit value into a 64-bit one.
for (const seed of [...Array(20).keys(), 69]) {
  test(`generated program ${seed} computes the same on Vulkan and in Dawn`, () => compareProgram(seed, 12));
}
