// tools/measure_growth.py times these shapes. Here their translations must be valid.
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { assemble, run, translate, validate } from '../exec/index.mjs';

const GENERATOR = fileURLToPath(new URL('gen_scale.py', import.meta.url));

for (const shape of 'straight ifs nest elseif loops switch fallthrough functions names struct dag specdag'.split(' ')) {
  test(`${shape} at size 100`, async () => {
    const module = await assemble(await run('python3', [GENERATOR, '--shape', shape, '--size', '100']));
    await validate((await translate(module)).wgsl);
  });
}
