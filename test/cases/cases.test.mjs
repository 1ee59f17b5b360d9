// Hand-written modules: those with expected words are run, and the rest validated.
import { basename } from 'node:path';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { checkCase, compile, filesUnder, translate, validate } from '../exec/index.mjs';
import { checkReflection } from '../exec/reflection.mjs';

function forEachModule(folder, check) {
  describe(folder, () => {
    for (const path of filesUnder(fileURLToPath(new URL(folder, import.meta.url)), /\.spvasm$/)) {
      test(basename(path, '.spvasm'), () => check(path));
    }
  });
}

forEachModule('semantics', checkCase);
forEachModule('producers', checkCase);
forEachModule('reports', async (path) => {
  const translation = await translate(await compile(path), { flags: ['--allow', 'all'] });
  await validate(translation.wgsl);
  await checkReflection(translation);
});
