// Runs one pipeline both ways, SPIR-V on Vulkan and WGSL in Dawn, and gives a verdict.
import { DAWN_COMMAND } from '../dawn.mjs';
import { Server } from '../server.mjs';
import { tryTranslate } from '../toolchain.mjs';
import { decode, difference, richness } from './outputs.mjs';
import { Unsuitable, makeScene } from './scene.mjs';
import { ONE_THREAD, runOnVulkan } from './vulkan.mjs';

const MAX_SEEDS = 10;

// The warnings that explain a difference, and in which scenes. No other warning excuses one.
const APPROXIMATIONS = {
  'point-size': ({ draw }) => draw?.topology === 'point-list',
  'computed-level': () => true,
};

const dawn = new Server(...DAWN_COMMAND, ONE_THREAD);

// Vulkan lets stages disagree on a varying's width and interpolation, and WebGPU does not. These are
// the options with which a host makes them agree.
function linkingOptions([vertex, fragment]) {
  const options = {};
  for (const input of fragment.reflection.entryPoints[0].inputs.filter((varying) => 'location' in varying)) {
    const output = vertex.reflection.entryPoints[0].outputs.find(({ location }) => location === input.location);
    if (output && output.type !== input.type) options.padVaryings = true;
    if (output && output.interpolation !== input.interpolation) {
      options.interpolation = { ...options.interpolation, [input.location]: input.interpolation ?? 'perspective' };
    }
  }
  return options;
}

async function translateAll(modules, options) {
  const translate = (more) => Promise.all(modules.map(({ path }) => tryTranslate(path, { options: { ...options, ...more } })));
  const stages = await translate();
  if (stages.length === 1 || stages.some(({ status }) => status !== 0)) return { stages };
  const linking = linkingOptions(stages);
  return Object.keys(linking).length > 0 ? { stages: await translate(linking), linking } : { stages };
}

// Another value for each specialization constant that became an override.
function otherConstants(modules, stages) {
  const offered = new Set(stages.flatMap(({ reflection }) => reflection.overrides.map(({ id }) => id)));
  const constants = new Map();
  for (const { specId: id, scalar, value: bits } of modules.flatMap(({ specConstants }) => specConstants)) {
    if (!offered.has(id)) continue;
    const other = new Uint32Array([{ bool: 1 - bits, f32: bits + 0x200000 }[scalar] ?? bits + 1]);
    const [value] = new ({ f32: Float32Array, i32: Int32Array }[scalar] ?? Uint32Array)(other.buffer);
    constants.set(id, { id, bits: other[0], value });
  }
  return [...constants.values()];
}

async function runInDawn(stages, scene) {
  const descriptors = scene.descriptors.map((descriptor) => ({ ...descriptor, fields: undefined }));
  const { outputs } = await dawn.ask({ job: 'scene', stages, scene: { ...scene, descriptors } });
  return outputs.map((text) => Buffer.from(text, 'base64'));
}

/**
 * Tries seeds until `runs` of them have given a rich result (see richness) on Vulkan, and compares every
 * run that shows anything. `options` go to the translator, and `specialize` changes the overrides' values.
 *
 * Returns { verdict, detail, warnings, linking }. The verdict is one of:
 *   same          a rich result, and no difference
 *   flat          no difference, but no seed gave a rich result
 *   blank         no seed drew or stored anything
 *   approximated  a difference that one of APPROXIMATIONS explains
 *   different     `detail` says where
 *   refused       by the translator
 *   unsuitable    see Unsuitable
 *   failed        the translator crashed, or Dawn or Vulkan could not run it
 */
export async function compareBothWays(modules, { runs = 2, options, specialize = false, fullRange } = {}) {
  const { stages, linking } = await translateAll(modules, options);
  const untranslated = stages.find(({ status }) => status !== 0);
  if (untranslated) return { verdict: untranslated.status === 1 ? 'refused' : 'failed', detail: untranslated.stderr };
  const warnings = [...new Set(stages.flatMap(({ reflection }) => reflection.warnings.map(({ code }) => code)))];
  const result = (verdict, detail) => ({ verdict, detail, warnings, linking });

  const tally = [0, 0, 0];
  try {
    for (let seed = 0; seed < MAX_SEEDS && tally[2] < runs; seed++) {
      const scene = makeScene(modules, seed, { fullRange });
      if (specialize) scene.constants = otherConstants(modules, stages);
      const reference = decode(scene, await runOnVulkan(modules, scene));
      const shown = richness(scene, reference);
      // More poor runs would only cost time.
      if (tally[shown]++ >= runs || shown === 0) continue;
      const found = difference(reference, decode(scene, await runInDawn(stages, scene)));
      if (!found) continue;
      const expected = warnings.some((code) => APPROXIMATIONS[code]?.(scene));
      return result(expected ? 'approximated' : 'different', `seed ${seed}, ${found}`);
    }
  } catch (error) {
    return result(error instanceof Unsuitable ? 'unsuitable' : 'failed', error.message);
  }
  return result(tally[2] ? 'same' : tally[1] ? 'flat' : 'blank');
}
