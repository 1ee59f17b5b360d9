// Builds a module's layouts and pipelines from its reflection alone, on a device that has only the
// features and limits which that asks for.
// A stage's missing partner is written here, also from reflection.
import { readFileSync } from 'node:fs';

import { checked, gpu, openChecker } from './device.mjs';

const manual = readFileSync(new URL('../../../docs/reflection.md', import.meta.url), 'utf8');
/** The function of that name in the manual. */
export const createLayout = new Function(`${/```js\n([^`]*function createLayout[^]*?)```/.exec(
  manual.replace(/^\/\/.*$/gm, ''))[1]}; return createLayout;`)();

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
  const attributes = located(inputs).map(({ location, format }) => ({ shaderLocation: location, offset: 0, format }));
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
  const layout = createLayout(device, [{ reflection, entry }]);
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

export async function build(device, wgsl, reflection) {
  await checked(device, () => {
    const module = device.createShaderModule({ code: wgsl });
    for (const entry of reflection.entryPoints) createPipeline(device, module, reflection, entry);
  });
}

/** Answers { overLimit: message } if they need a limit that this adapter cannot give. */
export async function pipelines(bestDevice, { wgsl, reflection }) {
  const { requiredFeatures, requiredLanguageFeatures, requiredLimits } = reflection;
  const missing = requiredLanguageFeatures.find((name) => !gpu.wgslLanguageFeatures.has(name));
  if (missing) throw new Error(`no language feature is called ${missing}`);
  if (Object.keys(requiredLimits).length === 0) {
    await build(await checkerWith(requiredFeatures), wgsl, reflection);
    return {};
  }
  for (const [name, value] of Object.entries(requiredLimits)) {
    if (value > bestDevice.limits[name]) return { overLimit: `${name} must be ${value}` };
  }
  // The adapter that only checks has no more than the default limits.
  const device = await (await gpu.requestAdapter()).requestDevice({ requiredFeatures, requiredLimits });
  await build(device, wgsl, reflection).finally(() => device.destroy());
  return {};
}
