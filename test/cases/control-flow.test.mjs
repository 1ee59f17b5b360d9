// Random control-flow graphs must take the path that gen_cfg.py's interpreter takes. For a longer run,
// set CFG_SEED and CFG_COUNT.
import { basename } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { checkCase, filesUnder, run, scratchPath } from '../exec/index.mjs';

const GENERATOR = fileURLToPath(new URL('gen_cfg.py', import.meta.url));
const { CFG_SEED = '1', CFG_COUNT = '20' } = process.env;

for (const mode of ['structured', 'unstructured', 'irreducible']) {
  test(mode, async (context) => {
    const folder = scratchPath();
    await run('python3', [GENERATOR, '--mode', mode, '--seed', CFG_SEED, '--count', CFG_COUNT, '--out', folder]);
    for (const path of filesUnder(folder, /\.spvasm$/)) await context.test(basename(path), () => checkCase(path));
  });
}
