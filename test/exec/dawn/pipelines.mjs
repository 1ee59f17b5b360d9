// Builds a module's layouts and pipelines from its reflection alone, on a device that has only the
// features which that asks for. A stage's missing partner is written here, also from reflection.
import { byGroup, checked, gpu, openChecker } from './device.mjs';

const devices = new Map();

function checkerWith(features) {
  const key = String(features);
  if (!devices.has(key)) devices.set(key, openChecker(features));
  return devices.get(key);
}

const located = (varyings) => varyings.filter((varying) => 'location' in varying);
const width = (type) => Number(/^vec(\d)/.exec(type)?.[1] ?? 1);
const scalarKind = (type) => ({ u: 'uint', i: 'sint' })[type.replace(/^vec\d<?/, '')[0]] ?? 'float';

function vertexPartner(device, { inputs }) {
  const members = located(inputs).map(({ location, interpolation, type }) =>
    `@location(${location}) ${interpolation ? `@interpolate(${interpolation})` : ''} v${location}: ${type},`);
  const code = `${device.features.has('shader-f16') ? 'enable f16;' : ''}
    struct Out { @builtin(position) position: vec4f, ${members.join(' ')} }
    @vertex fn main() -> Out { return Out(); }`;
  return { module: device.createShaderModule({ code }) };
}

function vertexBuffers({ inputs }) {
  const attributes = located(inputs).map(({ location, type }) =>
    ({ shaderLocation: location, offset: 0, format: `${scalarKind(type)}32${width(type) > 1 ? `x${width(type)}` : ''}` }));
  return [{ arrayStride: 16, attributes }];
}

function targets({ outputs }) {
  const sparse = [];
  for (const { location, type, blendSrc } of located(outputs)) {
    const kind = scalarKind(type);
    sparse[location] = { format: `${['r', 'rg', 'rgba', 'rgba'][width(type) - 1]}${kind === 'float' ? '16float' : `8${kind}`}` };
    if (blendSrc !== undefined) sparse[location].blend = { color: { srcFactor: 'src1' }, alpha: {} };
  }
  return Array.from(sparse, (target) => target ?? null);
}

function createPipeline(device, module, reflection, entry) {
  const bindGroupLayouts = byGroup(entry.resources.map((index) => reflection.resources[index]))
    .map((members) => device.createBindGroupLayout({ entries: members.map(({ layout }) => layout) }));
  const layout = device.createPipelineLayout({ bindGroupLayouts, immediateSize: reflection.immediate?.size ?? 0 });
  const constants = Object.fromEntries(reflection.overrides.map((override) => [override.id ?? override.name, Number(override.default)]));
  const program = { module, entryPoint: entry.name, constants };
  if (entry.stage === 'compute') return device.createComputePipeline({ layout, compute: program });
  return device.createRenderPipeline({
    layout,
    depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' },
    ...(entry.stage === 'vertex'
      ? { vertex: { ...program, buffers: vertexBuffers(entry) } }
      : { vertex: vertexPartner(device, entry), fragment: { ...program, targets: targets(entry) } }),
  });
}

async function build(device, wgsl, reflection) {
  await checked(device, () => {
    const module = device.createShaderModule({ code: wgsl });
    for (const entry of reflection.entryPoints) createPipeline(device, module, reflection, entry);
  });
}

/** Answers { overLimit: message } if only a device with higher limits than the default can build them. */
export async function pipelines(bestDevice, { wgsl, reflection }) {
  const missing = reflection.requiredLanguageFeatures.find((name) => !gpu.wgslLanguageFeatures.has(name));
  if (missing) throw new Error(`no language feature is called ${missing}`);
  const checker = await checkerWith(reflection.requiredFeatures);
  try {
    await build(checker, wgsl, reflection);
    return {};
  } catch (error) {
    if (!/exceeds|limit|maximum/.test(error.message)) throw error;
    await build(bestDevice, wgsl, reflection);
    return { overLimit: error.message };
  }
}
