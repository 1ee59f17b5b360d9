// A scene is one dispatch or draw with all its inputs, made from the SPIR-V and a seed alone. It is
// in Vulkan's terms: each of its `descriptors` has a set, a binding and an array element.
import { Dice, blockFields, fillBlock, fillImage, fillVertices } from './data.mjs';
import { FORMATS, texelCount, wideFormat } from './formats.mjs';
import { pointSizeOf } from './points.mjs';
import { BUILT_IN, locations } from './spirv.mjs';

export const SCREEN = [40, 32, 1];

// Seeds take these in turn: what leaves one shader dark or off screen suits another.
const STYLES = [
  { floats: [0.2, 1], integers: [1], vertices: [-1, 1] },
  { floats: [-1, 1], integers: [0, 1], vertices: [-1, 1] },
  { floats: [0.05, 0.4], integers: [0], vertices: [-0.6, 1] },
  { floats: [0.5, 3], integers: [1, 2], vertices: [0, 1] },
  { floats: [0.2, 1], integers: [512], vertices: [-1, 1] },
];

// And these, so that any two runs in a row cover both sample counts, with and without a depth test.
const PASSES = [
  { samples: 1, depthCompare: 'always' },
  { samples: 4, depthCompare: 'less' },
  { samples: 1, depthCompare: 'less' },
  { samples: 4, depthCompare: 'always' },
];
// The lowest and highest level that a sampler allows. Images have three.
const LEVEL_CLAMPS = [[0, 32], [0.75, 32], [0, 1.25], [0.25, 0.75], [1, 1]];

/** Thrown for modules that no Vulkan pipeline could hold together, or that need a resource we cannot make. */
export class Unsuitable extends Error {}

const image = (format, extent, rest) =>
  ({ view: '2d', format, extent, layers: 1, levels: 1, samples: 1, ...rest });

export const stageLocations = (module, storage) =>
  locations(module.variables.filter((variable) => variable.storage === storage && (variable.used || storage === 'output')));

/** Whether the vertex shader declares all that the fragment shader reads. */
export function feeds(vertex, fragment) {
  const outputs = stageLocations(vertex, 'output');
  return stageLocations(fragment, 'input').every((input) => outputs.some(({ location, scalar, components }) =>
    location === input.location && scalar === input.scalar && components >= input.components));
}

function imageFormat(type, uses) {
  if (uses.compared) return 'depth16unorm';
  if (type.format === 0) {
    return type.storage && !type.multisampled ? wideFormat(type.scalar) : `rgba8${{ f: 'unorm', i: 'sint', u: 'uint' }[type.scalar[0]]}`;
  }
  const format = Object.values(FORMATS).find(({ spirv }) => spirv === type.format);
  if (!format) throw new Unsuitable(`image format ${type.format} is not in core WebGPU`);
  return format.name;
}

// Sides differ so that swapped coordinates show. `reach` is how far a dispatch's invocation ids go.
function imageShape(type, uses, reach) {
  const format = imageFormat(type, uses);
  if (type.dim === 'subpass') return image(format, SCREEN, { samples: type.multisampled ? 4 : 1 });
  if (type.dim === 'buffer') return image(format, [12, Math.ceil(reach[0] / 12) + 4, 1]);
  const [width, height] = [Math.max(16, reach[0]), Math.max(8, reach[1])];
  if (type.multisampled) return image(format, SCREEN, { samples: 4 });
  const extents = { '1d': [width, 1, 1], '2d': [width, height, 1], '3d': [width, height, 4], cube: [width, width, 1] };
  return image(format, extents[type.dim], {
    view: type.dim + (type.arrayed ? '-array' : ''),
    layers: (type.dim === 'cube' ? 6 : 1) * (type.arrayed ? 3 : 1),
    levels: type.storage ? 1 : 3,
  });
}

function descriptorKind({ storage, type }) {
  if (type.kind === 'struct') return storage === 'storage' || type.bufferBlock ? 'storage-buffer' : 'uniform-buffer';
  if (type.dim === 'buffer') return type.storage ? 'storage-texel-buffer' : 'uniform-texel-buffer';
  if (type.dim === 'subpass') return 'input-attachment';
  if (type.kind === 'image') return type.storage ? 'storage-image' : 'sampled-image';
  return type.kind;
}

// The one kind of descriptor that serves all the variables of a binding.
function sharedKind(variables) {
  const kinds = [...new Set(variables.map(descriptorKind))];
  if (kinds.length === 1) return kinds[0];
  if (kinds.every((kind) => ['sampler', 'sampled-image', 'combined'].includes(kind))) return 'combined';
  throw new Unsuitable(`binding ${variables[0].binding} is both ${kinds.join(' and ')}`);
}

// A GPUSamplerDescriptor, without `compare`. The plain one blends all that it can, which shows the smallest errors.
function describeSampler(filterable, { dice, plain, fixed }) {
  const filter = () => (filterable ? dice.pick(plain ? ['linear'] : ['linear', 'nearest']) : 'nearest');
  const addressMode = () => dice.pick(['repeat', 'mirror-repeat', 'clamp-to-edge']);
  const [lodMinClamp, lodMaxClamp] = plain ? LEVEL_CLAMPS[0] : dice.pick(LEVEL_CLAMPS);
  return {
    magFilter: filter(), minFilter: filter(), mipmapFilter: filter(),
    addressModeU: addressMode(), addressModeV: addressMode(), addressModeW: addressMode(),
    lodMinClamp, lodMaxClamp, ...fixed.sampler,
  };
}

// A buffer that holds a runtime array of parts of words ends within a word, and has that array's `length`.
function describeBuffer(variables, { dice, style, runtimeLength }) {
  const last = variables[0].type.members.at(-1);
  const ragged = variables.length === 1 && last.type.runtime && last.type.arrayStride % 4 !== 0;
  const length = ragged ? runtimeLength + 1 : runtimeLength;
  const fields = variables.flatMap(({ type }) => blockFields(type, length));
  const bytes = fillBlock(fields, dice, style);
  if (!ragged) return { fields, bytes };
  return { fields, length, bytes: Buffer.concat([bytes], last.offset + length * last.type.arrayStride) };
}

// The descriptors for the variables that share one binding.
function describeBinding(variables, settings) {
  const { dice, reach, oneSamplerPerBinding } = settings;
  const [{ set = 0, binding, attachmentIndex }] = variables;
  const kind = sharedKind(variables);
  const any = (use) => variables.some((variable) => variable[use]);
  const imageType = variables.find(({ type }) => type.dim)?.type;
  const partners = variables.flatMap((variable) => variable.partners ?? []);
  // WebGPU filters neither integers nor, without comparison, depth.
  const filterable = partners.every(({ type, compared }) =>
    !type.dim || (type.scalar[0] === 'f' && !(compared && any('sampled'))));

  let sampler;
  return Array.from({ length: Math.max(...variables.map(({ count }) => count)) }, (_, element) => {
    const descriptor = { set, binding, element, kind, readBack: kind.startsWith('storage') };
    if (imageType) {
      descriptor.image = imageShape(imageType, { compared: any('compared') }, reach);
      descriptor.bytes = fillImage(descriptor.image, dice);
      if (imageType.dim === 'buffer') {
        // It ends within the last row of the texture that holds it.
        descriptor.length = texelCount(descriptor.image, 0) - 5;
        descriptor.bytes = descriptor.bytes.subarray(0, descriptor.length * FORMATS[descriptor.image.format].texelBytes);
      }
      if (kind === 'input-attachment') descriptor.attachmentIndex = attachmentIndex + element;
    } else if (kind !== 'sampler') {
      Object.assign(descriptor, describeBuffer(variables, settings));
    }
    if (kind === 'sampler' || kind === 'combined') {
      if (element === 0 || !oneSamplerPerBinding) sampler = describeSampler(filterable, settings);
      Object.assign(descriptor, { sampler, compare: any('compared') });
    }
    return descriptor;
  });
}

function describeResources(variables, settings) {
  const bindings = new Map();
  for (const variable of variables.filter(({ binding }) => binding !== undefined)) {
    for (variable.count ??= 1; variable.type.kind === 'array'; variable.type = variable.type.element) {
      variable.count *= variable.type.length;
    }
    const key = `${variable.set}/${variable.binding}`;
    bindings.set(key, [...bindings.get(key) ?? [], variable]);
  }
  return [...bindings.values()].flatMap((sharing) => describeBinding(sharing, settings));
}

const singleSampledAttachment = (type) =>
  (type?.element ? singleSampledAttachment(type.element) : type?.dim === 'subpass' && !type.multisampled);

function describeDraw([vertex, fragment], variables, { dice, style, samples: wanted, depthCompare }) {
  if (!feeds(vertex, fragment)) throw new Unsuitable('the vertex shader does not feed the fragment shader');
  const reads = (name) => variables.some(({ builtIn }) => builtIn === BUILT_IN[name]);
  const attributes = stageLocations(vertex, 'input').map(({ location, scalar }) => ({ location, format: wideFormat(scalar) }));
  const outputs = stageLocations(fragment, 'output');
  const points = reads('PointCoord') || pointSizeOf(vertex);
  // A shader without attributes makes its corners from the index, and may know only three.
  const vertexCount = attributes.length === 0 ? 3 : points ? 300 : 24;
  const firstVertex = reads('BaseVertex') ? 3 : 0;
  // lavapipe shades each sample of a pass that reads an input attachment, even one that has a single sample.
  const samples = variables.some(({ type }) => singleSampledAttachment(type)) ? 1 : wanted;
  // WebGPU cannot multisample most 32-bit formats.
  const bits = samples > 1 ? 16 : 32;
  return {
    topology: points ? 'point-list' : 'triangle-list',
    attributes,
    vertices: fillVertices(attributes, firstVertex + vertexCount, dice, style),
    targets: outputs.filter(({ index }) => index === 0).map(({ location, scalar, components }) =>
      ({ location, image: image(wideFormat(scalar, components, bits), SCREEN, { samples }), writeMask: 2 ** components - 1 })),
    depth: image('depth32float', SCREEN, { samples }),
    clearDepth: 0.623046875,
    depthCompare,
    dualSource: outputs.some(({ index }) => index === 1),
    vertexCount,
    instanceCount: reads('InstanceIndex') ? 2 : 1,
    firstVertex,
    firstInstance: reads('BaseInstance') ? 2 : 0,
    drawIndex: reads('DrawIndex') ? 1 : 0,
  };
}

/**
 * `modules` is [compute] or [vertex, fragment], after markUses. For `fullRange`, see fillBlock. `fixed` holds what
 * the seed is not to choose: `samples`, `depthCompare`, and any keys of a GPUSamplerDescriptor as `sampler`.
 */
export function makeScene(modules, seed, { fullRange = false, fixed = {}, oneSamplerPerBinding = false } = {}) {
  const variables = modules.flatMap((module) => module.variables.filter(({ used }) => used));
  const scene = { constants: [] };
  const settings = {
    dice: new Dice(seed), style: { ...STYLES[seed % STYLES.length], fullRange }, reach: [1, 1, 1],
    plain: seed === 0, fixed, oneSamplerPerBinding,
  };
  if (modules.length === 1) {
    // A shader that is flat along an axis would race with itself if it were dispatched along it.
    const size = modules[0].workgroupSize ?? [1, 1, 1];
    scene.dispatch = size.map((side, axis) => (axis === 0 ? Math.max(2, Math.ceil(8 / side)) : Math.min(side, 2)));
    settings.reach = size.map((side, axis) => side * scene.dispatch[axis]);
  } else {
    scene.draw = describeDraw(modules, variables, { ...settings, ...PASSES[seed % PASSES.length], ...fixed });
  }
  settings.runtimeLength = Math.max(1024, 4 * settings.reach.reduce((a, b) => a * b));
  scene.descriptors = describeResources(variables, settings);
  const pushed = variables.filter(({ storage }) => storage === 'push').flatMap(({ type }) => blockFields(type));
  if (pushed.length > 0) scene.pushConstants = fillBlock(pushed, settings.dice, settings.style);
  return scene;
}
