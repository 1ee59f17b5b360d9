// No command copies a multisampled texture, so shaders move its samples, in the layout of SAMPLE_BYTES.
import { SAMPLE_BYTES, channelKind } from '../differential/formats.mjs';
import { createBuffer, readBuffer } from './device.mjs';

const pipelines = new Map();
const once = (key, create) => pipelines.get(key) ?? pipelines.set(key, create()).get(key);

const bindGroup = (device, pipeline, ...resources) => device.createBindGroup({
  layout: pipeline.getBindGroupLayout(0), entries: resources.map((resource, binding) => ({ binding, resource })),
});

export function uploadSamples(device, texture, bytes) {
  const { format, width, sampleCount } = texture;
  const texel = `vec4${channelKind(format)}`;
  const code = `
    @group(0) @binding(0) var<storage> samples: array<${texel}>;
    @vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
    }
    @fragment fn fill(@builtin(position) at: vec4f, @builtin(sample_index) index: u32) -> @location(0) ${texel} {
      return samples[(u32(at.y) * ${width} + u32(at.x)) * ${sampleCount} + index];
    }`;
  const pipeline = once(format + code, () => {
    const module = device.createShaderModule({ code });
    return device.createRenderPipeline({
      layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] }, multisample: { count: sampleCount },
    });
  });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, bindGroup(device, pipeline, { buffer: createBuffer(device, bytes) }));
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

export function readSamples(device, texture) {
  const { format, width, height, sampleCount } = texture;
  const scalar = `${channelKind(format)}32`;
  const code = `
    @group(0) @binding(0) var image: ${format.startsWith('depth') ? 'texture_depth_multisampled_2d' : `texture_multisampled_2d<${scalar}>`};
    @group(0) @binding(1) var<storage, read_write> samples: array<vec4<${scalar}>>;
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) at: vec3u, @builtin(num_workgroups) size: vec3u) {
      samples[(at.y * size.x + at.x) * size.z + at.z] = vec4(textureLoad(image, at.xy, at.z));
    }`;
  const pipeline = once(code, () => device.createComputePipeline({ layout: 'auto', compute: { module: device.createShaderModule({ code }) } }));
  const buffer = createBuffer(device, new Uint8Array(width * height * sampleCount * SAMPLE_BYTES));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, bindGroup(device, pipeline, texture.createView(), { buffer }));
  pass.dispatchWorkgroups(width, height, sampleCount);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return readBuffer(device, buffer);
}
