// Reduced findings of the fuzzers. Each file is valid, and must give WGSL that Dawn and naga accept.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { assemble, compile, filesUnder, translate, tryTranslate, validate } from '../exec/index.mjs';
import { shader } from './shapes.mjs';

for (const path of filesUnder(fileURLToPath(new URL('regressions', import.meta.url)), /\.spvasm$/)) {
  test(basename(path), async () => validate((await translate(await compile(path))).wgsl));
}

test('a copy into an input, which the validator misses, is refused', async () => {
  const module = await assemble(shader({
    annotations: 'OpDecorate %index BuiltIn LocalInvocationIndex',
    declarations: '%ptr_input = OpTypePointer Input %uint\n%index = OpVariable %ptr_input Input',
    body: 'OpCopyMemory %index %slot',
  }).replace('"main"', '"main" %index'));
  const { status, stderr } = await tryTranslate(module);
  assert.equal(status, 1);
  assert.match(stderr, /\[invalid\]/);
});
