// Runs a scene's SPIR-V on Vulkan, by writing it as a job for the runner (../vulkan/job.h).
import { fileURLToPath } from 'node:url';

import { Server } from '../server.mjs';
import { FORMATS } from './formats.mjs';

const RUNNER = process.env.SPV2WGSL_VULKAN_RUNNER ?? fileURLToPath(new URL('../../../build/vulkan_runner', import.meta.url));

// Vulkan's enumerations, in order.
const STAGES = { vertex: 1, fragment: 16, compute: 32 };
const VIEW_TYPES = ['1d', '2d', '3d', 'cube', '1d-array', '2d-array', 'cube-array'];
const DESCRIPTOR_TYPES = ['sampler', 'combined', 'sampled-image', 'storage-image', 'uniform-texel-buffer',
  'storage-texel-buffer', 'uniform-buffer', 'storage-buffer', 'dynamic-uniform', 'dynamic-storage', 'input-attachment'];
const FILTERS = ['nearest', 'linear'];
const ADDRESS_MODES = ['repeat', 'mirror-repeat'];
const TOPOLOGIES = ['point-list', 'line-list', 'line-strip', 'triangle-list'];

/** On one thread, lavapipe runs invocations in a fixed order, so racing atomics give one result. */
export const ONE_THREAD = { LP_NUM_THREADS: '0' };

const runner = new Server(RUNNER, [], ONE_THREAD);

const shape = ({ view, format, ...rest }) =>
  ({ ...rest, view_type: VIEW_TYPES.indexOf(view), format: FORMATS[format].vulkan, texel_bytes: FORMATS[format].texelBytes });

const descriptor = ({ set, binding, element, kind, bytes, image, sampler, attachmentIndex, readBack }) => ({
  set, binding, element, bytes,
  type: DESCRIPTOR_TYPES.indexOf(kind),
  image: image && shape(image),
  filter: sampler && FILTERS.indexOf(sampler.filter),
  address_mode: sampler && ADDRESS_MODES.indexOf(sampler.addressMode),
  compare: sampler?.compare,
  attachment_index: attachmentIndex,
  read_back: readBack,
});

const drawing = (draw) => ({
  topology: TOPOLOGIES.indexOf(draw.topology),
  attributes: draw.attributes.map(({ location, format }) => ({ location, format: FORMATS[format].vulkan })),
  vertices: draw.vertices,
  targets: draw.targets.map(({ location, image, writeMask }) => ({ location, image: shape(image), write_mask: writeMask })),
  depth: shape(draw.depth),
  clear_depth: draw.clearDepth,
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
    stages: modules.map(({ stage, bytes, entryPoint }) => ({ stage: STAGES[stage], code: bytes, entry_point: entryPoint })),
    constants: scene.constants.map(({ id, bits }) => [id, bits]),
    descriptors: scene.descriptors.map(descriptor),
    push_constants: scene.pushConstants,
    dispatch: scene.dispatch,
    draw: scene.draw && drawing(scene.draw),
  });
  return outputs.map((text) => Buffer.from(text, 'base64'));
}
