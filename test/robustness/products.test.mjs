// Small modules that would keep the validator busy for minutes are refused before it runs.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assemble, translate, tryTranslate, validate } from '../exec/index.mjs';
import { PRODUCTS } from './products.mjs';

const REFUSED = {
  'entry points': ['entryPoints', 'entryPointsAndCode', 'entryPointsAndBuffers'],
  'uses of large types': ['valuesOfWideType', 'pointersToWideType', 'typesAroundWideType', 'pointersThatFork',
    'buffersOfWideType', 'decoratedTypeInManyBuffers'],
  'uses of built-ins or of decoration groups': ['builtInInManyTypes', 'fibonacciOfBuiltIn', 'decorationGroups'],
  'blocks or functions': ['usesAfterBlocks', 'entryPointsAndModes'],
};

// A group that repeats a decoration is invalid, but the validator sees that only after copying it.
for (const shape of Object.keys(PRODUCTS).filter((name) => name !== 'decorationGroups')) {
  test(`${shape} translates at size 20`, async () => validate((await translate(await assemble(PRODUCTS[shape](20)))).wgsl));
}

for (const [what, shapes] of Object.entries(REFUSED)) {
  for (const shape of shapes) {
    test(`${shape} is refused at size 20,000`, async () => {
      const { status, stderr } = await tryTranslate(await assemble(PRODUCTS[shape](20000)));
      assert.equal(status, 1);
      assert.match(stderr, new RegExp(`too many ${what} .*\\[limit\\]`));
    });
  }
}

test('more than 1,024 entry points translate only one at a time', async () => {
  const module = await assemble(PRODUCTS.entryPoints(1024));
  assert.match((await tryTranslate(module)).stderr, /more than 1024 entry points \[limit\]/);
  assert.match((await translate(module, { flags: ['--entry-point', 'e7'] })).wgsl, /fn e7\(/);
});

test('an atomic is found behind any number of access chains', async () => {
  const { wgsl } = await translate(await assemble(PRODUCTS.atomicsAfterChains(100)));
  assert.match(wgsl, /atomic<u32>/);
  await validate(wgsl);
});
