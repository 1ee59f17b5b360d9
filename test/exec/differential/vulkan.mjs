// Runs a scene's SPIR-V on Vulkan, by writing it as a job for the runner (../vulkan/job.h).
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { Server } from '../server.mjs';
import { compileGlsl } from '../toolchain.mjs';
import { FORMATS, channelKind } from './formats.mjs';
import { withUnitPoints } from './points.mjs';

const RUNNER = process.env.SPV2WGSL_VULKAN_RUNNER ?? fileURLToPath(new URL('../../../build/vulkan_runner', import.meta.url));

// Vulkan's enumerations, in order.
const STAGES = { vertex: 1, fragment: 16, compute: 32 };
const VIEW_TYPES = ['1d', '2d', '3d', 'cube', '1d-array', '2d-array', 'cube-array'];
const DESCRIPTOR_TYPES = ['sampler', 'combined', 'sampled-image', 'storage-image', 'uniform-texel-buffer',
  'storage-texel-buffer', 'uniform-buffer', 'storage-buffer', 'dynamic-uniform', 'dynamic-storage', 'input-attachment'];
const FILTERS = ['nearest', 'linear'];
const ADDRESS_MODES = ['repeat', 'mirror-repeat', 'clamp-to-edge'];
const COMPARISONS = ['never', 'less', 'equal', 'less-equal', 'greater', 'not-equal', 'greater-equal', 'always'];
const TOPOLOGIES = ['point-list', 'line-list', 'line-strip', 'triangle-list'];

/**
 * lavapipe's environment on both sides. On one thread it runs invocations in a fixed order, so racing atomics give one
 * result. It takes none of its shortcuts in sampling, which Vulkan permits, but which depend on how a sample is written:
 * 8-bit filtering, and one level for a quad.
 */
export const LAVAPIPE = {
  LP_NUM_THREADS: '0',
  GALLIVM_PERF: `no_aos_sampling,no_quad_lod,${process.env.GALLIVM_PERF ?? ''}`,
};

const runner = new Server(RUNNER, [], LAVAPIPE);

// Compute shaders that move a multisampled image's samples to or from a buffer. `prefix` is GLSL's for the channels.
const SAMPLE_COPIERS = {
  upload: (prefix) => `layout(binding = 0) writeonly uniform ${prefix}image2DMS image;
    void copy(ivec2 texel, int index, int at) { imageStore(image, texel, index, samples[at]); }`,
  download: (prefix) => `layout(binding = 0) uniform ${prefix}texture2DMS image;
    void copy(ivec2 texel, int index, int at) { samples[at] = texelFetch(image, texel, index); }`,
};
const compiled = new Map();

function sampleCopier(direction, { format, samples }) {
  const prefix = { f: '', i: 'i', u: 'u' }[channelKind(format)];
  const source = `#version 460
    #extension GL_EXT_samplerless_texture_functions : require
    layout(binding = 1) buffer Samples { ${prefix}vec4 samples[]; };
    ${SAMPLE_COPIERS[direction](prefix)}
    void main() {
      ivec2 texel = ivec2(gl_WorkGroupID);
      for (int i = 0; i < ${samples}; i++) copy(texel, i, (texel.y * int(gl_NumWorkGroups.x) + texel.x) * ${samples} + i);
    }`;
  if (!compiled.has(source)) compiled.set(source, compileGlsl(source).then(readFileSync));
  return compiled.get(source);
}

const shape = async (image, direction) => ({
  ...image,
  view_type: VIEW_TYPES.indexOf(image.view),
  format: FORMATS[image.format].vulkan,
  texel_bytes: FORMATS[image.format].texelBytes,
  sample_copier: image.samples > 1 ? await sampleCopier(direction, image) : undefined,
});

const sampling = (sampler, compare) => ({
  mag_filter: FILTERS.indexOf(sampler.magFilter),
  min_filter: FILTERS.indexOf(sampler.minFilter),
  mipmap_mode: FILTERS.indexOf(sampler.mipmapFilter),
  address_modes: [sampler.addressModeU, sampler.addressModeV, sampler.addressModeW].map((mode) => ADDRESS_MODES.indexOf(mode)),
  min_lod: sampler.lodMinClamp,
  max_lod: sampler.lodMaxClamp,
  compare,
});

const descriptor = async ({ set, binding, element, kind, bytes, image, sampler, compare, attachmentIndex, readBack }) => ({
  set, binding, element, bytes,
  type: DESCRIPTOR_TYPES.indexOf(kind),
  image: image && await shape(image, 'upload'),
  sampler: sampler && sampling(sampler, compare),
  attachment_index: attachmentIndex,
  read_back: readBack,
});

const drawing = async (draw) => ({
  topology: TOPOLOGIES.indexOf(draw.topology),
  attributes: draw.attributes.map(({ location, format }) => ({ location, format: FORMATS[format].vulkan })),
  vertices: draw.vertices,
  targets: await Promise.all(draw.targets.map(async ({ location, image, writeMask }) =>
    ({ location, image: await shape(image, 'download'), write_mask: writeMask }))),
  depth: await shape(draw.depth, 'download'),
  clear_depth: draw.clearDepth,
  depth_compare: COMPARISONS.indexOf(draw.depthCompare),
  dual_source: draw.dualSource,
  vertex_count: draw.vertexCount,
  instance_count: draw.instanceCount,
  first_vertex: draw.firstVertex,
  first_instance: draw.firstInstance,
  draw_index: draw.drawIndex,
});

/** Returns the bytes of the descriptors marked `readBack`, then of the targets, then of the depth. */
export async function runOnVulkan(modules, scene) {
  const { outputs } = await runner.ask({
    stages: modules.map((module) => ({
      stage: STAGES[module.stage], code: module.stage === 'vertex' ? withUnitPoints(module) : module.bytes, entry_point: module.entryPoint,
    })),
    constants: scene.constants.map(({ id, bits }) => [id, bits]),
    descriptors: await Promise.all(scene.descriptors.map(descriptor)),
    push_constants: scene.pushConstants,
    dispatch: scene.dispatch,
    draw: scene.draw && await drawing(scene.draw),
  });
  return outputs.map((text) => Buffer.from(text, 'base64'));
}
