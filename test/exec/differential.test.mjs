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

test('does not count what is constant or off screen', async () => {
  assert.equal(await verdict(await vertex('position'), await fragment('vec4(1)')), 'flat');
  assert.equal(await verdict(await vertex('position + vec4(9, 0, 0, 0)'), await fragment('coords')), 'blank');
  assert.equal(await verdict(await compute('data[i]')), 'blank');
});
