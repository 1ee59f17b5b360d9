// The differential test must be able to fail, and must not count a run that shows nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { compareBothWays } from './differential/compare.mjs';
import { loadModule } from './differential/pairs.mjs';
import { compileGlsl } from './index.mjs';

const load = async (stage, source) => loadModule(await compileGlsl(`#version 460\n${source}`, stage));

const vertex = (position) => load('vert', `
  layout(location = 0) in vec4 position;
  layout(location = 0) out vec4 coords;
  void main() { coords = position; gl_Position = ${position}; }`);
const fragment = (colour) => load('frag', `
  layout(binding = 0) uniform sampler2D map;
  layout(location = 0) in vec4 coords;
  layout(location = 0) out vec4 colour;
  void main() { colour = ${colour}; }`);
const compute = (value) => load('comp', `
  layout(local_size_x = 8) in;
  layout(binding = 0) buffer Data { uint data[]; };
  void main() { uint i = gl_GlobalInvocationID.x; data[i] = ${value}; }`);

// Vulkan gets the bytes of one module, and the translator the file of another.
const mistranslated = (module, other) => ({ ...module, path: other.path });
const verdict = async (...modules) => (await compareBothWays(modules, { runs: 1 })).verdict;

test('sees a wrong pixel, a flipped position and a wrong word', async () => {
  const [plain, textured, counting] = [await vertex('position'), await fragment('texture(map, coords.xy)'), await compute('i + 100')];
  assert.equal(await verdict(plain, textured), 'same');
  assert.equal(await verdict(plain, mistranslated(textured, await fragment('textureLod(map, coords.xy, 1)'))), 'different');
  assert.equal(await verdict(mistranslated(plain, await vertex('position * vec4(1, -1, 1, 1)')), textured), 'different');
  assert.equal(await verdict(mistranslated(counting, await compute('min(i, 14) + 100'))), 'different');
});

const difference = async (modules, settings) => {
  const { verdict: found, detail } = await compareBothWays(modules, settings);
  assert.equal(found, 'different', detail);
  return detail;
};

test('sees a wrong sample, in a target and from a texture', async () => {
  const plain = await vertex('position');
  const [right, wrong] = [await fragment('coords + gl_SampleID'), await fragment('coords + min(gl_SampleID, 2)')];
  assert.match(await difference([plain, mistranslated(right, wrong)]), /^seed 1, .* of sample 3:/);
  const fetching = (index) => load('frag', `
    layout(binding = 0) uniform sampler2DMS map;
    layout(location = 0) out vec4 colour;
    void main() { colour = texelFetch(map, ivec2(gl_FragCoord.xy), ${index}); }`);
  await difference([plain, mistranslated(await fetching(2), await fetching(3))]);
});

test('counts the stores of fragments that fail the depth test', async () => {
  const counting = (layout) => load('frag', `${layout}
    layout(binding = 0) buffer Counter { uint count; };
    layout(location = 0) out vec4 colour;
    void main() { atomicAdd(count, 1); colour = gl_FragCoord; }`);
  const early = mistranslated(await counting('layout(early_fragment_tests) in;'), await counting(''));
  assert.match(await difference([await vertex('position'), early]), /^seed 1, set 0 binding 0/);
});

test('sees what only some samplers show', async () => {
  const plain = await vertex('position');
  for (const [right, wrong, hiding] of [
    ['textureLod(map, coords.xy, 0)', 'textureLod(map, vec2(coords.x, clamp(coords.y, 0, 1)), 0)', { addressModeV: 'clamp-to-edge' }],
    ['textureLod(map, coords.xy, 1.25)', 'textureLod(map, coords.xy, 1)', { mipmapFilter: 'nearest' }],
    ['textureLod(map, coords.xy, 2)', 'textureLod(map, coords.xy, 1)', { lodMaxClamp: 1 }],
    ['textureLod(map, coords.xy, 0)', 'textureLod(map, coords.xy, 1)', { lodMinClamp: 1, lodMaxClamp: 2 }],
  ]) {
    const modules = [plain, mistranslated(await fragment(right), await fragment(wrong))];
    await difference(modules, { runs: 4 });
    assert.equal((await compareBothWays(modules, { fixed: { sampler: hiding } })).verdict, 'same', right);
  }
});

test('does not count what is constant or off screen', async () => {
  assert.equal(await verdict(await vertex('position'), await fragment('vec4(1)')), 'flat');
  assert.equal(await verdict(await vertex('position + vec4(9, 0, 0, 0)'), await fragment('coords')), 'blank');
  assert.equal(await verdict(await compute('data[i]')), 'blank');
});
