// Makes the fuzzers' seeds from the project's own tests.
//
//   node fuzzers/seeds.mjs FOLDER
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// The tests' library has no types, so its path is hidden from the type checker.
const fromTests = (/** @type {string} */ path) => import(new URL(`../test/${path}`, import.meta.url).href);
const { assemble, compile, filesUnder, optimize } = await fromTests('exec/index.mjs');
const { BUILDS, compileOpenCl } = await fromTests('producers/opencl.mjs');
const { compileZig } = await fromTests('producers/zig.mjs');
const { SHAPES } = await fromTests('robustness/shapes.mjs');
const { generate } = await fromTests('robustness/programs/generate.mjs');

const MAX_BYTES = 16384;
const root = fileURLToPath(new URL('..', import.meta.url));
const [modules, texts, options] = ['module', 'bytes', 'options'].map((name) => join(process.argv[2], name));
for (const folder of [modules, texts, options]) mkdirSync(folder, { recursive: true });

/**
 * @param {string} name
 * @param {Promise<string>} making
 */
async function addModule(name, making) {
  const module = await making.catch(() => undefined);
  if (module && statSync(module).size <= MAX_BYTES) copyFileSync(module, join(modules, name));
  return module;
}

const under = (/** @type {string[]} */ folders, /** @type {RegExp} */ pattern) =>
  folders.flatMap((folder) => filesUnder(join(root, 'test', folder), pattern));

const sources = under(['barriers', 'cases', 'producers', 'robustness', 'shaders'], /\.(spvasm|vert|frag|comp)(\.hlsl|\.slang)?$/);
for (const [index, source] of sources.entries()) {
  const module = await addModule(`${index}`, compile(source, { debug: index % 16 === 0 }));
  if (module && !source.endsWith('.spvasm')) await addModule(`${index}-optimized`, optimize(module));
  if (index % 8 === 0) copyFileSync(source, join(texts, `${index}`));
}
for (const [index, source] of under(['producers'], /\.cl$/).entries()) {
  for (const build of BUILDS.slice(index % 2 * 2).slice(0, 2)) {
    await addModule(`kernel-${index}${build.level}`, compileOpenCl(readFileSync(source, 'utf8'), build));
  }
}
for (const [index, source] of under(['producers'], /\.zig$/).entries()) await addModule(`zig-${index}`, compileZig(source));
// Deeper than WGSL nests, so that they are flattened.
for (const shape of ['ifs', 'elseIfs', 'barrierInIfs', 'gotos']) await addModule(shape, assemble(SHAPES[shape](66)));
for (let seed = 0; seed < 10; seed++) await addModule(`program-${seed}`, assemble(generate(seed, 2).text));

const manual = readFileSync(join(root, 'docs/options.md'), 'utf8');
[...manual.matchAll(/```jsonc?\n([^`]*)```/g)].forEach(([, text], index) => writeFileSync(join(options, `${index}`), text));
const keys = readFileSync(join(root, 'docs/options.schema.json'), 'utf8').match(/"\w+"/g) ?? [];
writeFileSync(join(process.argv[2], 'options.dict'), [...new Set(keys)].map((key) => `${JSON.stringify(key)}\n`).join(''));
