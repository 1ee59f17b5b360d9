// Translates a pipeline as a host would: with default settings, then with each fact about the scene that a refusal
// asks for. It never allows an approximation.
import { tryTranslate } from '../toolchain.mjs';

// By the flag that a refusal names: options for the pipeline, and keys for a descriptor's entry in `resources`.
const FACTS = {
  '--sample-count': { options: ({ draw }) => ({ sampleCount: draw?.depth.samples }) },
  '--sampler': { resource: ({ sampler }) => sampler && { sampler } },
  '--length': { resource: ({ length }) => length && { length } },
};

function factOptions(scene, flags) {
  const facts = flags.map((flag) => FACTS[flag]);
  const resources = scene.descriptors.filter(({ element }) => element === 0).flatMap((descriptor) => {
    const known = facts.map(({ resource }) => resource?.(descriptor)).filter(Boolean);
    return known.length > 0 ? [Object.assign({ from: { set: descriptor.set, binding: descriptor.binding } }, ...known)] : [];
  });
  return Object.assign(resources.length > 0 ? { resources } : {}, ...facts.map(({ options }) => options?.(scene)));
}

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

export class Translations {
  /** The flags of the facts that the translator has asked for. */
  facts = [];
  #modules;
  #options;
  #cache = new Map();

  constructor(modules, options) {
    this.#modules = modules;
    this.#options = options;
  }

  /**
   * Returns { scene, stages, linking }, where each stage is a result of tryTranslate. `makeScene` gets the settings
   * that the facts call for: one fact describes all the samplers of an array.
   */
  async forScene(makeScene) {
    // A module that is refused outright may hold what no scene can.
    const scene = this.facts.length > 0 ? makeScene({ oneSamplerPerBinding: this.facts.includes('--sampler') }) : undefined;
    const facts = scene ? factOptions(scene, this.facts) : {};
    const stages = await this.#translate(facts);
    const errors = stages.filter(({ status }) => status !== 0).map(({ stderr }) => stderr);
    if (errors.length > 0) {
      const asked = Object.keys(FACTS).filter((flag) =>
        !this.facts.includes(flag) && errors.some((text) => text.match(/--[\w-]+/g)?.includes(flag)));
      this.facts.push(...asked);
      return asked.length > 0 ? this.forScene(makeScene) : { stages };
    }
    const linking = stages.length > 1 ? linkingOptions(stages) : {};
    const linked = Object.keys(linking).length > 0 && { stages: await this.#translate({ ...facts, ...linking }), linking };
    return { scene: scene ?? makeScene({}), stages, ...linked };
  }

  #translate(more) {
    const key = JSON.stringify(more);
    const options = { ...this.#options, ...more };
    if (!this.#cache.has(key)) this.#cache.set(key, Promise.all(this.#modules.map(({ path }) => tryTranslate(path, { options }))));
    return this.#cache.get(key);
  }
}
