// Runs a generated program as SPIR-V on Vulkan and as WGSL in Dawn.
import { readFileSync } from 'node:fs';

import { runOnVulkan } from '../../exec/differential/vulkan.mjs';
import { assemble, runCompute, translate, validate } from '../../exec/index.mjs';
import { generate } from './generate.mjs';

const toWords = (bytes) => new Uint32Array(Uint8Array.from(bytes).buffer);

/** Throws unless the program translates, Dawn and naga accept it, and every buffer ends the same. */
export async function compareProgram(seed, size) {
  const { text, buffers, describe } = generate(seed, size);
  const module = await assemble(text);
  const { wgsl } = await translate(module);
  await validate(wgsl);
  const expected = await runOnVulkan([{ stage: 'compute', bytes: readFileSync(module), entryPoint: 'main' }], {
    constants: [], dispatch: [1, 1, 1],
    descriptors: buffers.map(({ binding, kind, bytes }) => ({ set: 0, binding, element: 0, kind: `${kind}-buffer`, bytes, readBack: true })),
  });
  const actual = await runCompute({ wgsl, buffers: buffers.map((buffer) => ({ ...buffer, init: toWords(buffer.bytes) })) });
  const differences = expected.flatMap((bytes, binding) => [...toWords(bytes)].flatMap((word, i) =>
    (word === actual[binding][i] ? [] : `${describe(binding, i)}: ${word.toString(16)} on Vulkan, ${actual[binding][i].toString(16)} in Dawn`)));
  if (differences.length > 0) throw new Error(`${differences.length} words differ; ${differences[0]}`);
}
