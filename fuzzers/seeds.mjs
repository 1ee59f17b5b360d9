// Makes the fuzzers' seeds from the project's own tests.
//
//   node fuzzers/seeds.mjs FOLDER
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// The tests' library has no types, so its path is hidden from the type checker.
const { compile, filesUnder, optimize } = await import(new URL('../test/exec/index.mjs', import.meta.url).href);

const MAX_BYTES = 16384;
const root = fileURLToPath(new URL('..', import.meta.url));
const [modules, texts, options] = ['module', 'bytes', 'options'].map((name) => join(process.argv[2], name));
for (const folder of [modules, texts, options]) mkdirSync(folder, { recursive: true });

const sources = ['cases', 'shaders', 'robustness'].flatMap((folder) =>
  filesUnder(join(root, 'test', folder), /\.(spvasm|vert|frag|comp)(\.hlsl|\.slang)?$/));
for (const [index, source] of sources.entries()) {
  const module = await compile(source, { debug: index % 16 === 0 }).catch(() => undefined);
  if (!module || statSync(module).size > MAX_BYTES) continue;
  copyFileSync(module, join(modules, `${index}`));
  if (!source.endsWith('.spvasm')) copyFileSync(await optimize(module).catch(() => module), join(modules, `${index}-optimized`));
  if (index % 8 === 0) copyFileSync(source, join(texts, `${index}`));
}

const manual = readFileSync(join(root, 'docs/options.md'), 'utf8');
[...manual.matchAll(/```jsonc?\n([^`]*)```/g)].forEach(([, text], index) => writeFileSync(join(options, `${index}`), text));
const keys = readFileSync(join(root, 'docs/options.schema.json'), 'utf8').match(/"\w+"/g) ?? [];
writeFileSync(join(process.argv[2], 'options.dict'), [...new Set(keys)].map((key) => `${JSON.stringify(key)}\n`).join(''));
