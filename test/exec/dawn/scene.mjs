// Runs a scene (../differential/scene.mjs) as a WebGPU host would: it knows its resources by their
// Vulkan slots, and learns from reflection where and how to bind them.
import { byGroup, createBuffer, readBuffer } from './device.mjs';
import { createTexture, readTexture, uploadTexture } from './textures.mjs';

const VERTEX_FORMATS = { rgba32float: 'float32x4', rgba32sint: 'sint32x4', rgba32uint: 'uint32x4' };
const DUAL_SOURCE_BLEND = {
  color: { srcFactor: 'src1', dstFactor: 'zero' },
  alpha: { srcFactor: 'one-minus-src1-alpha', dstFactor: 'zero' },
};

const bytesOf = (text) => Buffer.from(text, 'base64');
const slotOf = ({ set, binding, element = 0 }) => `${set}/${binding}/${element}`;

// The resources of all stages, one for each slot.
function mergeResources(stages) {
  const merged = new Map();
  for (const resource of stages.flatMap(({ reflection }) => reflection.resources)) {
    const key = `${resource.group}/${resource.binding}`;
    const earlier = merged.get(key) ?? merged.set(key, resource).get(key);
    if (slotOf(earlier.original ?? {}) !== slotOf(resource.original ?? {})) {
      throw new Error(`the stages put different resources at ${key}`);
    }
    const { layout } = earlier;
    layout.visibility |= resource.layout.visibility;
    if (layout.buffer) {
      layout.buffer.minBindingSize = Math.max(layout.buffer.minBindingSize, resource.layout.buffer.minBindingSize);
      if (resource.layout.buffer.type === 'storage') layout.buffer.type = 'storage';
    }
    if (resource.layout.texture?.sampleType === 'float') layout.texture.sampleType = 'float';
    if (resource.layout.sampler?.type === 'non-filtering') layout.sampler.type = 'non-filtering';
    if (resource.layout.storageTexture?.access === 'read-write') layout.storageTexture.access = 'read-write';
  }
  return [...merged.values()];
}

// Gives each descriptor a `buffer` or a `texture`.
function createObjects(device, descriptors, resources) {
  for (const descriptor of descriptors) {
    const layouts = resources.filter(({ original }) => original && slotOf(original) === slotOf(descriptor))
      .map(({ layout }) => layout);
    if (descriptor.image) {
      const usage = GPUTextureUsage.TEXTURE_BINDING |
        (layouts.some((layout) => layout.storageTexture) ? GPUTextureUsage.STORAGE_BINDING : 0);
      const view = layouts.map((layout) => (layout.texture ?? layout.storageTexture)?.viewDimension).find(Boolean);
      descriptor.texture = createTexture(device, descriptor.image, usage, view);
      uploadTexture(device, descriptor.texture, descriptor.image, bytesOf(descriptor.bytes));
    } else if (descriptor.bytes) {
      descriptor.buffer = createBuffer(device, bytesOf(descriptor.bytes));
    }
  }
}

function bindingResource(device, { descriptors, pushConstants, draw }, { role, original, layout }) {
  if (role === 'push-constants') return { buffer: createBuffer(device, bytesOf(pushConstants)) };
  if (role === 'draw-parameters') {
    return { buffer: createBuffer(device, new Uint32Array([draw.firstVertex, draw.firstInstance, draw.drawIndex, 0])) };
  }
  const descriptor = descriptors.find((candidate) => slotOf(candidate) === slotOf(original));
  if (!descriptor) throw new Error(`reflection asks for ${slotOf(original)}, which the SPIR-V does not use`);
  if (layout.buffer) return { buffer: descriptor.buffer };
  if (!layout.sampler) {
    return descriptor.texture.createView({ dimension: (layout.texture ?? layout.storageTexture).viewDimension });
  }
  return device.createSampler({ ...descriptor.sampler, ...(layout.sampler.type === 'comparison' && { compare: 'less' }) });
}

function renderPipeline(device, layout, [vertex, fragment], draw) {
  const attributes = draw.attributes.map(({ location, format }, index) =>
    ({ shaderLocation: location, format: VERTEX_FORMATS[format], offset: 16 * index }));
  return device.createRenderPipeline({
    layout,
    vertex: { ...vertex, buffers: attributes.length > 0 ? [{ arrayStride: 16 * attributes.length, attributes }] : [] },
    fragment: {
      ...fragment,
      targets: byLocation(draw.targets, ({ image, writeMask }) =>
        ({ format: image.format, writeMask, ...(draw.dualSource && { blend: DUAL_SOURCE_BLEND }) })),
    },
    primitive: { topology: draw.topology, unclippedDepth: true },
    depthStencil: { format: draw.depth.format, depthWriteEnabled: true, depthCompare: draw.depthCompare },
    multisample: { count: draw.depth.samples },
  });
}

function byLocation(targets, describe) {
  const sparse = [];
  targets.forEach((target, index) => { sparse[target.location] = describe(target, index); });
  return Array.from(sparse, (entry) => entry ?? null);
}

// Returns the targets, and then the depth.
function recordDraw(device, encoder, draw, bindAll) {
  const drawn = [...draw.targets.map(({ image }) => image), draw.depth].map((image) =>
    ({ image, texture: createTexture(device, image, GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING) }));
  const pass = encoder.beginRenderPass({
    colorAttachments: byLocation(draw.targets, (_, index) =>
      ({ view: drawn[index].texture.createView(), loadOp: 'clear', storeOp: 'store' })),
    depthStencilAttachment: {
      view: drawn.at(-1).texture.createView(), depthLoadOp: 'clear', depthStoreOp: 'store', depthClearValue: draw.clearDepth,
    },
  });
  bindAll(pass);
  if (draw.attributes.length > 0) pass.setVertexBuffer(0, createBuffer(device, bytesOf(draw.vertices)));
  pass.draw(draw.vertexCount, draw.instanceCount, draw.firstVertex, draw.firstInstance);
  pass.end();
  return drawn;
}

export async function scene(device, { stages, scene: inputs }) {
  const { descriptors, draw, dispatch, constants, pushConstants } = inputs;
  const resources = mergeResources(stages);
  const groups = byGroup(resources);
  const immediateSize = Math.max(...stages.map(({ reflection }) => reflection.immediate?.size ?? 0));
  const programs = stages.map(({ wgsl, reflection }) => ({
    module: device.createShaderModule({ code: wgsl }),
    entryPoint: reflection.entryPoints[0].name,
    constants: Object.fromEntries(constants.filter(({ id }) => reflection.overrides.some((override) => override.id === id))
      .map(({ id, value }) => [id, value])),
  }));
  const bindGroupLayouts = groups.map((members) => device.createBindGroupLayout({ entries: members.map(({ layout }) => layout) }));
  const layout = device.createPipelineLayout({ bindGroupLayouts, immediateSize });
  const pipeline = draw ? renderPipeline(device, layout, programs, draw) : device.createComputePipeline({ layout, compute: programs[0] });

  createObjects(device, descriptors, resources);
  const bindAll = (pass) => {
    pass.setPipeline(pipeline);
    groups.forEach((members, index) => pass.setBindGroup(index, device.createBindGroup({
      layout: bindGroupLayouts[index],
      entries: members.map((resource) => ({ binding: resource.binding, resource: bindingResource(device, inputs, resource) })),
    })));
    if (immediateSize > 0) pass.setImmediates(0, new Uint8Array(bytesOf(pushConstants)).slice(0, immediateSize));
  };
  const results = descriptors.filter(({ readBack }) => readBack);
  const encoder = device.createCommandEncoder();
  if (draw) {
    results.push(...recordDraw(device, encoder, draw, bindAll));
  } else {
    const pass = encoder.beginComputePass();
    bindAll(pass);
    pass.dispatchWorkgroups(...dispatch);
    pass.end();
  }
  device.queue.submit([encoder.finish()]);

  const outputs = [];
  for (const { buffer, texture, image, bytes } of results) {
    const padded = await (buffer ? readBuffer(device, buffer) : readTexture(device, texture, image));
    outputs.push(bytes ? padded.subarray(0, bytesOf(bytes).length) : padded);
  }
  return { outputs };
}
