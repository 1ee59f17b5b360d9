// From reflection to WebGPU objects. Stages that were translated apart share one pipeline layout, so
// the entries that they have for one slot are merged.

/** @import { Resource } from './spv2wgsl.d.ts' */

/**
 * An entry that serves both uses of a slot, or undefined if there is none.
 * @param {GPUBindGroupLayoutEntry} a
 * @param {GPUBindGroupLayoutEntry} b
 * @returns {GPUBindGroupLayoutEntry | undefined}
 */
function merge(a, b) {
  const [first, second] = [a, b].map((entry) => {
    const { buffer, sampler, texture } = entry;
    const widened = { ...entry, visibility: a.visibility | b.visibility };
    if (buffer) {
      const minBindingSize = Math.max(a.buffer?.minBindingSize ?? 0, b.buffer?.minBindingSize ?? 0);
      widened.buffer = { ...buffer, minBindingSize };
    }
    // Any stage may fetch from a filterable texture, and sample with a sampler that does not filter.
    if (texture?.sampleType === 'unfilterable-float' && [a, b].some((e) => e.texture?.sampleType === 'float')) {
      widened.texture = { ...texture, sampleType: 'float' };
    }
    if (sampler?.type === 'filtering' && [a, b].some((e) => e.sampler?.type === 'non-filtering')) {
      widened.sampler = { type: 'non-filtering' };
    }
    return widened;
  });
  return JSON.stringify(first) === JSON.stringify(second) ? first : undefined;
}

/** The entries of each group. @param {Resource[]} resources @param {number} maxGroups */
function groupEntries(resources, maxGroups) {
  /** @type {Map<number, Resource>[]} */
  const groups = [];
  for (const resource of resources) {
    const { name, type, group, binding } = resource;
    if (group >= maxGroups) {
      throw new Error(`spv2wgsl: ${name} is in group ${group}, and the device has ${maxGroups} groups; `
        + 'move it with the option "resources"');
    }
    const earlier = (groups[group] ??= new Map()).get(binding) ?? resource;
    const layout = merge(earlier.layout, resource.layout);
    if (!layout) {
      throw new Error(`spv2wgsl: ${earlier.name} (${earlier.type}) and ${name} (${type}) need different layouts at `
        + `group ${group}, binding ${binding}; move one with the option "resources"`);
    }
    groups[group].set(binding, { ...earlier, layout });
  }
  return Array.from(groups, (slots) => Array.from(slots?.values() ?? [], ({ layout }) => layout));
}

/** @type {typeof import('./spv2wgsl.d.ts').createShaders} */
export const createShaders = (device, ...translations) => {
  const reflections = translations.map(({ reflection }) => reflection);
  if (!reflections.every(Boolean)) {
    throw new TypeError('spv2wgsl: createShaders takes results of translate that have their reflection');
  }
  const missing = reflections.flatMap((r) => r.requiredFeatures).filter((name) => !device.features.has(name));
  if (missing.length > 0) {
    throw new Error(`spv2wgsl: the device lacks ${[...new Set(missing)].join(', ')}; `
      + 'pass reflection.requiredFeatures to requestDevice');
  }
  const bindGroupLayouts = groupEntries(reflections.flatMap((r) => r.resources), device.limits.maxBindGroups)
    .map((entries) => device.createBindGroupLayout({ entries }));
  const immediateSize = Math.max(0, ...reflections.map((r) => r.immediate?.size ?? 0));
  return {
    modules: translations.map(({ wgsl }) => device.createShaderModule({ code: wgsl })),
    bindGroupLayouts,
    pipelineLayout: device.createPipelineLayout({ bindGroupLayouts, ...(immediateSize > 0 && { immediateSize }) }),
  };
};
