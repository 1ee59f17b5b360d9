// Every shader in this folder, in three builds, must do the same as SPIR-V on Vulkan and as WGSL in Dawn.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { compareBothWays } from '../exec/differential/compare.mjs';
import { loadModule } from '../exec/differential/pairs.mjs';
import { compile, filesUnder, optimize } from '../exec/index.mjs';

const HERE = fileURLToPath(new URL('.', import.meta.url));

const compiled = new Map();
const plain = (path) => compiled.get(path) ?? compiled.set(path, compile(path)).get(path);
const BUILDS = {
  plain,
  debug: (path) => compile(path, { debug: true }),
  optimized: async (path) => optimize(await plain(path)),
};

// The rest of a line such as `// scene: ...`, if the shader has one.
const remark = (path, key) => new RegExp(`^(?://|;) ${key}: (.*)`, 'm').exec(readFileSync(path, 'utf8'))?.[1];

function sourcesOf(path) {
  if (!path.includes('.frag')) return [path];
  const named = remark(path, 'vertex');
  const vertex = named ? join(dirname(path), named) : path.replace(/\.frag(?=(\.\w+)?$)/, '.vert');
  return [named || existsSync(vertex) ? vertex : join(HERE, 'default.vert'), path];
}

// `// scene: {"runs": 6, "samples": 4}` gives the number of runs, and what makeScene is to keep fixed.
function sceneOf(path) {
  const { runs, ...fixed } = JSON.parse(remark(path, 'scene') ?? '{}');
  return { runs, fixed };
}

async function expectSame(path, build, settings) {
  const modules = await Promise.all(sourcesOf(path).map(async (source) => loadModule(await build(source))));
  const { verdict, detail } = await compareBothWays(modules, { fullRange: true, ...sceneOf(path), ...settings });
  assert.equal(verdict, 'same', `${verdict}: ${detail}`);
}

for (const path of filesUnder(HERE, /\.(comp|frag)(\.hlsl|\.slang|\.spvasm)?$/)) {
  for (const [name, build] of Object.entries(BUILDS)) {
    if (name === 'debug' && path.endsWith('.spvasm')) continue;
    // One build keeps the defaults of its specialization constants.
    test(`${relative(HERE, path)}, ${name}`, () => expectSame(path, build, { specialize: name !== 'debug' }));
  }
}

// An option changes where things are bound, and reflection must lead the host there.
for (const [shader, options] of [
  ['resources/texture-arrays.frag', { samplerRule: 'group', samplerGroupOffset: 2 }],
  ['resources/shadows.frag', { samplerRule: 'after-texture' }],
  ['hlsl/lighting.frag.hlsl', { samplerRule: 'before-texture' }],
  ['memory/scalar-layout.comp', { pushConstants: 'storage' }],
  ['memory/scalar-layout.comp', { pushConstants: 'immediate' }],
  ['stages/varyings.frag', { padVaryings: true }],
]) {
  test(`${shader} with ${JSON.stringify(options)}`, () => expectSame(join(HERE, shader), plain, { options }));
}

// Where Vulkan has no demotion, Dawn emulates `discard`, and a helper's atomics give other results.
for (const shader of ['stages/demote.frag', 'stages/demote-compare-exchange.frag', 'stages/kill.frag']) {
  test(`${shader} on a device without demotion`, () => expectSame(join(HERE, shader), plain,
    { dawnFlags: 'disable-dawn-features=vulkan_use_demote_to_helper_invocation_extension' }));
}
