// What reflection says about shaders whose answers are known.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { compileGlsl, translate } from './index.mjs';
import { checkReflection } from './reflection.mjs';

async function reflect(stage, source, options) {
  const translation = await translate(await compileGlsl(`#version 460\n${source}`, stage), { options });
  return { ...translation.reflection, overLimit: await checkReflection(translation) };
}

const slots = ({ resources }) => resources.map(({ group, binding, role }) => `${group} ${binding} ${role}`).sort();

test('members keep the offsets and strides of the SPIR-V', async () => {
  const { resources: [buffer], overLimit } = await reflect('comp', `
    struct Item { vec3 position; float weights[2]; };
    layout(std140, set = 2, binding = 3) buffer Items {
      uint count;
      layout(offset = 32, row_major) mat2x3 basis;
      Item items[];
    } list;
    void main() { list.items[list.count].position = list.basis[1]; }`);
  assert.equal(overLimit, undefined);
  assert.equal(buffer.originalName, 'list');
  assert.deepEqual(buffer.original, { set: 2, binding: 3 });
  assert.equal(buffer.size, 128);
  assert.deepEqual(buffer.layout, { binding: 3, visibility: 4, buffer: { type: 'storage', minBindingSize: 128 } });
  assert.deepEqual(buffer.members, [
    { name: 'count', offset: 0, size: 4, type: 'u32' },
    { name: 'basis', offset: 32, size: 48, type: 'mat2x3f', matrixStride: 16, rowMajor: true },
    { name: 'items', offset: 80, size: 48, type: 'array<Item>', arrayStride: 48, members: [
      { name: 'position', offset: 0, size: 12, type: 'vec3f' },
      { name: 'weights', offset: 16, size: 32, type: 'array<f32, 2>', arrayStride: 16 },
    ] },
  ]);
});

test('added resources are at their promised slots', async () => {
  const reflection = await reflect('vert', `
    layout(set = 1, binding = 2) uniform sampler2D maps[2];
    layout(binding = 0) uniform sampler2D unused;
    layout(push_constant) uniform Push { int index; };
    void main() { gl_Position = textureLod(maps[index], vec2(gl_DrawID), 0); }`);
  assert.deepEqual(slots(reflection), ['0 998 draw-parameters', '0 999 push-constants', '1 133 array-element',
    '1 2 declared', '1 502 split-sampler', '1 633 split-sampler']);
  assert.deepEqual(reflection.resources.find(({ binding }) => binding === 633).original, { set: 1, binding: 2, element: 1 });
});

test('a workgroup size names its override', async () => {
  const { entryPoints: [main], overrides } = await reflect('comp', `
    layout(local_size_x = 16, local_size_x_id = 5, local_size_y = 2) in;
    layout(constant_id = 9) const float gain = 0.5;
    layout(binding = 0) buffer Out { float x; };
    void main() { x = gain; }`);
  const byId = (wanted) => overrides.find(({ id }) => id === wanted);
  assert.deepEqual(main.workgroupSize, [{ value: 16, override: byId(5).name }, { value: 2 }, { value: 1 }]);
  assert.deepEqual(byId(9), { name: 'gain', originalName: 'gain', id: 9, type: 'f32', default: 0.5 });
});

test('varyings and required features', async () => {
  const { entryPoints: [main], requiredFeatures } = await reflect('frag', `
    layout(location = 3) noperspective centroid in vec2 uv;
    layout(location = 0, index = 0) out vec4 colour;
    layout(location = 0, index = 1) out vec4 factor;
    void main() { colour = uv.xyxy; factor = gl_FragCoord; }`);
  assert.deepEqual(requiredFeatures, ['dual-source-blending']);
  assert.deepEqual(main.inputs.find(({ location }) => location === 3),
    { name: 'uv', type: 'vec2f', location: 3, interpolation: 'linear, centroid' });
  assert.ok(main.inputs.some(({ builtin }) => builtin === 'position'));
  assert.deepEqual(main.outputs.map(({ location, blendSrc }) => [location, blendSrc]), [[0, 0], [0, 1]]);
});
