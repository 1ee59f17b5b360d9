// Checks a translation's reflection against its schema, against its WGSL, and by using it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import Ajv from 'ajv/dist/2020.js';

import { dawn } from './dawn.mjs';

const ajv = new Ajv({ strictTypes: false });
const conforms = ajv.compile(JSON.parse(readFileSync(new URL('../../docs/reflection.schema.json', import.meta.url), 'utf8')));

/**
 * Throws unless Dawn builds a pipeline for each entry point from the reflection alone, on a device
 * with the features and limits that it lists. If the adapter has no such device, returns the reason.
 */
export async function checkReflection({ wgsl, reflection }) {
  assert.ok(conforms(reflection), ajv.errorsText(conforms.errors));
  const declared = [...wgsl.matchAll(/@group\((\d+)\)\s*@binding\((\d+)\)\s*var(?:<[^>]*>)? (\S+): ([^;]+);/g)];
  assert.deepEqual(
    reflection.resources.map(({ group, layout, name, type }) => `${group} ${layout.binding} ${name} ${type}`).sort(),
    declared.map((match) => match.slice(1).join(' ')).sort());
  for (const { binding, layout } of reflection.resources) assert.equal(layout.binding, binding);
  for (const { resources, sampledPairs } of reflection.entryPoints) {
    for (const { texture, sampler } of sampledPairs) {
      assert.ok(resources.includes(texture) && reflection.resources[texture].layout.texture);
      assert.ok(resources.includes(sampler) && reflection.resources[sampler].layout.sampler);
    }
  }
  const { overLimit } = await dawn.ask({ job: 'pipelines', wgsl, reflection });
  return overLimit;
}
