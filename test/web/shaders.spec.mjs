// createShaders(), on Dawn.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { checked, createBuffer, download, openChecker, openDevice } from '../exec/dawn/device.mjs';
import { compileGlsl } from '../exec/toolchain.mjs';
import { web } from './dist.mjs';

const { createShaders, translate } = web;
const device = await openDevice();
after(() => device.destroy());

const glsl = async (stage, text) => translate(readFileSync(await compileGlsl(`#version 450\n${text}`, stage)));

test('a compute shader runs, bound from its reflection', async () => {
  const translation = await glsl('comp', `
    layout(local_size_x = 3) in;
    layout(set = 2, binding = 5) buffer Data { uint words[]; };
    layout(push_constant) uniform Push { uint factor; };
    void main() { words[gl_LocalInvocationIndex] *= factor; }`);
  const data = createBuffer(device, new Uint32Array([1, 2, 3]));
  const buffers = { 'declared': data, 'push-constants': createBuffer(device, new Uint32Array([7]), 16) };
  await checked(device, () => {
    const { modules: [module], bindGroupLayouts, pipelineLayout } = createShaders(device, translation);
    assert.equal(bindGroupLayouts.length, 3);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(device.createComputePipeline({ layout: pipelineLayout, compute: { module } }));
    bindGroupLayouts.forEach((layout, index) => {
      const entries = translation.reflection.resources.filter(({ group }) => group === index)
        .map(({ binding, role }) => ({ binding, resource: { buffer: buffers[role] } }));
      pass.setBindGroup(index, device.createBindGroup({ layout, entries }));
    });
    pass.dispatchWorkgroups(1);
    pass.end();
    device.queue.submit([encoder.finish()]);
  });
  const bytes = await download(device, 12, (encoder, target) => encoder.copyBufferToBuffer(data, 0, target, 0, 12));
  assert.deepEqual([0, 4, 8].map((at) => bytes.readUInt32LE(at)), [7, 14, 21]);
});

test('stages that were translated apart share one layout, in either order', async () => {
  const vertex = await glsl('vert', `
    layout(binding = 0) uniform Small { vec4 a; };
    layout(binding = 1) uniform sampler2D image;
    void main() { gl_Position = a + texelFetch(image, ivec2(0), 0); }`);
  const fragment = await glsl('frag', `
    layout(binding = 0) uniform Large { vec4 a, b; };
    layout(binding = 1) uniform sampler2D image;
    layout(location = 0) out vec4 color;
    void main() { color = texture(image, b.xy); }`);
  for (const order of [[vertex, fragment], [fragment, vertex]]) {
    await checked(device, () => {
      const { modules, pipelineLayout } = createShaders(device, ...order);
      device.createRenderPipeline({
        layout: pipelineLayout,
        vertex: { module: modules[order.indexOf(vertex)] },
        fragment: { module: modules[order.indexOf(fragment)], targets: [{ format: 'rgba8unorm' }] },
      });
    });
  }
});

test('what the device cannot do is named', async () => {
  const buffer = (set) => glsl('comp', `layout(set = ${set}, binding = 0) buffer B { float x; }; void main() { x = 1; }`);
  const image = await glsl('comp', 'layout(binding = 0, r32f) uniform image2D i; void main() { imageStore(i, ivec2(0), vec4(1)); }');
  const half = await glsl('comp', `#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
    layout(binding = 0) buffer B { float x; }; void main() { x = float(float16_t(x) * 3.0hf); }`);
  const [first, far] = [await buffer(0), await buffer(9)];
  const plain = await openChecker([]);
  assert.throws(() => createShaders(device, first, image), /different layouts at group 0, binding 0/);
  assert.throws(() => createShaders(plain, far), /in group 9, and the device has 4/);
  assert.throws(() => createShaders(plain, half), /lacks shader-f16/);
  assert.throws(() => createShaders(device, { wgsl: first.wgsl }), /reflection/);
});
