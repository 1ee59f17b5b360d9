// Runs one pipeline both ways, SPIR-V on Vulkan and WGSL in Dawn, and gives a verdict.
import { DAWN_COMMAND } from '../dawn.mjs';
import { Server } from '../server.mjs';
import { decode, difference, richness } from './outputs.mjs';
import { Unsuitable, makeScene } from './scene.mjs';
import { Translations } from './translations.mjs';
import { LAVAPIPE, runOnVulkan } from './vulkan.mjs';

const MAX_SEEDS = 10;

const servers = new Map();

function dawnWith(flags) {
  if (!servers.has(flags)) servers.set(flags, new Server(...DAWN_COMMAND, { ...LAVAPIPE, SPV2WGSL_DAWN_FLAGS: flags }));
  return servers.get(flags);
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

async function runInDawn(dawn, stages, scene) {
  const descriptors = scene.descriptors.map((descriptor) => ({ ...descriptor, fields: undefined }));
  const { outputs } = await dawn.ask({ job: 'scene', stages, scene: { ...scene, descriptors } });
  return outputs.map((text) => Buffer.from(text, 'base64'));
}

const summary = ({ draw, descriptors }) => JSON.stringify({
  samples: draw?.depth.samples,
  depthCompare: draw?.depthCompare,
  samplers: descriptors.filter(({ sampler }) => sampler).map(({ set, binding, sampler }) => ({ set, binding, ...sampler })),
});

/**
 * Tries seeds until `runs` of them have given a rich result (see richness) on Vulkan, and compares every
 * run that shows anything. `options` go to the translator, `specialize` changes the overrides' values,
 * `fullRange` and `fixed` go to makeScene, and `dawnFlags` to Dawn.
 *
 * Returns { verdict, detail, facts, linking }. The verdict is one of:
 *   same          a rich result, and no difference
 *   flat          no difference, but no seed gave a rich result
 *   blank         no seed drew or stored anything
 *   different     `detail` says where
 *   refused       by the translator, even with the facts that it asked for
 *   unsuitable    see Unsuitable
 *   failed        the translator crashed, or Dawn or Vulkan could not run it
 */
export async function compareBothWays(modules, { runs = 2, options, specialize = false, fullRange, fixed, dawnFlags = '' } = {}) {
  const translations = new Translations(modules, options);
  let linking;
  const result = (verdict, detail) => ({ verdict, detail, facts: translations.facts, linking });

  const tally = [0, 0, 0];
  try {
    for (let seed = 0; seed < MAX_SEEDS && tally[2] < runs; seed++) {
      const { scene, stages, ...rest } = await translations.forScene((more) => makeScene(modules, seed, { fullRange, fixed, ...more }));
      ({ linking } = rest);
      const untranslated = stages.find(({ status }) => status !== 0);
      if (untranslated) return result(untranslated.status === 1 ? 'refused' : 'failed', untranslated.stderr);
      if (specialize) scene.constants = otherConstants(modules, stages);
      const reference = decode(scene, await runOnVulkan(modules, scene));
      const shown = richness(scene, reference);
      // More poor runs would only cost time.
      if (tally[shown]++ >= runs || shown === 0) continue;
      const found = difference(reference, decode(scene, await runInDawn(dawnWith(dawnFlags), stages, scene)));
      if (found) return result('different', `seed ${seed}, ${found}\n${summary(scene)}`);
    }
  } catch (error) {
    return result(error instanceof Unsuitable ? 'unsuitable' : 'failed', error.message);
  }
  return result(tally[2] ? 'same' : tally[1] ? 'flat' : 'blank');
}
