// From reflection to WebGPU objects. Stages that were translated apart share one pipeline layout, so
// the entries that they have for one slot are merged, by the rule in reflection.md.

/** @import { Reflection, Resource } from './spv2wgsl.d.ts' */

/** Where one use of a slot says `value` and another `shared`, `shared` serves both. */
const WIDENINGS = [
  { member: 'texture', key: 'sampleType', value: 'unfilterable-float', shared: 'float' },
  { member: 'sampler', key: 'type', value: 'filtering', shared: 'non-filtering' },
  { member: 'storageTexture', key: 'access', value: 'write-only', shared: 'read-write' },
];

/**
 * An entry that serves both uses of a slot, or undefined if there is none.
 * @param {GPUBindGroupLayoutEntry} a
 * @param {GPUBindGroupLayoutEntry} b
 * @returns {GPUBindGroupLayoutEntry | undefined}
 */
function merge(a, b) {
  /** @type {Record<string, any>[]} */
  const entries = [a, b].map((entry) => structuredClone({ ...entry, visibility: a.visibility | b.visibility }));
  const minBindingSize = Math.max(a.buffer?.minBindingSize ?? 0, b.buffer?.minBindingSize ?? 0);
  for (const entry of entries) {
    if (entry.buffer) entry.buffer.minBindingSize = minBindingSize;
    for (const { member, key, value, shared } of WIDENINGS) {
      if (entry[member]?.[key] === value && entries.some((e) => e[member]?.[key] === shared)) entry[member][key] = shared;
    }
  }
  const [first, second] = entries;
  return JSON.stringify(first) === JSON.stringify(second) ? /** @type {GPUBindGroupLayoutEntry} */ (first) : undefined;
}

/** The Vulkan descriptor that a resource stands for, in words. @param {Resource} resource */
function origin({ original, role }) {
  if (!original) return `the ${role.replace('-', ' ')}`;
  return `set ${original.set}, binding ${original.binding}${original.element ? `, element ${original.element}` : ''}`;
}

/** Its name in the shader. @param {Resource} resource */
function sourceName({ name, originalName, original, role }) {
  if (!originalName) return name;
  const element = original?.element === undefined ? '' : `[${original.element}]`;
  return `${role === 'split-sampler' ? 'the sampler of ' : ''}${originalName}${element}`;
}

/** @param {Resource} resource */
const kind = ({ layout: { buffer }, type }) => (buffer ? `${buffer.type} buffer` : type);

/** The entries of each group. @param {Resource[]} resources @param {number} maxGroups */
function groupEntries(resources, maxGroups) {
  /** @type {Map<number, Resource>[]} */
  const groups = [];
  for (const resource of resources) {
    const { group, binding } = resource;
    if (group >= maxGroups) {
      throw new Error(`spv2wgsl: ${sourceName(resource)} is in group ${group}, and the device has ${maxGroups} groups; `
        + 'move it with the option "resources"');
    }
    const earlier = (groups[group] ??= new Map()).get(binding) ?? resource;
    const both = (/** @type {(resource: Resource) => string} */ detail) =>
      [earlier, resource].map((each) => `${sourceName(each)} (${detail(each)})`).join(' and ');
    if (origin(earlier) !== origin(resource)) {
      throw new Error(`spv2wgsl: ${both(origin)} are different resources, but both are at group ${group}, `
        + `binding ${binding}; move one with the option "resources"`);
    }
    const layout = merge(earlier.layout, resource.layout);
    if (!layout) {
      throw new Error(`spv2wgsl: ${both(kind)} need different layouts at `
        + `group ${group}, binding ${binding}; translate each entry point by itself with the option "entryPoint", `
        + 'and if they are for one pipeline, move one of the two with the option "resources"');
    }
    groups[group].set(binding, { ...earlier, layout });
  }
  return Array.from(groups, (slots) => Array.from(slots?.values() ?? [], ({ layout }) => layout));
}

/** @param {GPUDevice} device @param {Reflection[]} reflections */
function checkFeatures(device, reflections) {
  const missing = reflections.flatMap((r) => r.requiredFeatures).filter((name) => !device.features.has(name));
  if (missing.length > 0) {
    throw new Error(`spv2wgsl: the device lacks ${[...new Set(missing)].join(', ')}; `
      + 'pass reflection.requiredFeatures to requestDevice');
  }
}

/** @type {typeof import('./spv2wgsl.d.ts').createShaders} */
export const createShaders = (device, ...translations) => {
  const reflections = translations.map(({ reflection }) => reflection);
  if (!reflections.every(Boolean)) {
    throw new TypeError('spv2wgsl: createShaders takes results of translate that have their reflection');
  }
  checkFeatures(device, reflections);
  const bindGroupLayouts = groupEntries(reflections.flatMap((r) => r.resources), device.limits.maxBindGroups)
    .map((entries) => device.createBindGroupLayout({ entries }));
  const immediateSize = Math.max(0, ...reflections.map((r) => r.immediate?.size ?? 0));
  return {
    modules: translations.map(({ wgsl }) => device.createShaderModule({ code: wgsl })),
    bindGroupLayouts,
    pipelineLayout: device.createPipelineLayout({ bindGroupLayouts, ...(immediateSize > 0 && { immediateSize }) }),
  };
};
