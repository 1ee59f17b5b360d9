// Reduced findings of the fuzzers. Each is valid, and must give WGSL that Dawn and naga accept.
import { basename } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { compile, filesUnder, translate, validate } from '../exec/index.mjs';

for (const path of filesUnder(fileURLToPath(new URL('regressions', import.meta.url)), /\.spvasm$/)) {
  test(basename(path), async () => validate((await translate(await compile(path))).wgsl));
}
