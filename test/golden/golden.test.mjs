// What the output looks like. Each shader here has its translation beside it, as NAME.wgsl. To accept a
// change, run `npm run update-goldens --prefix test` and read the diff.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { compile, filesUnder, translate, validate } from '../exec/index.mjs';

for (const path of filesUnder(fileURLToPath(new URL('.', import.meta.url)), /\.(vert|frag|comp|hlsl|slang|spvasm)$/)) {
  test(basename(path), async () => {
    const { wgsl } = await translate(await compile(path));
    await validate(wgsl);
    if (process.env.UPDATE_GOLDENS) writeFileSync(`${path}.wgsl`, wgsl);
    assert.equal(wgsl, readFileSync(`${path}.wgsl`, 'utf8'));
  });
}
