// Validating and running WGSL. Dawn lives in a child process (dawn/main.mjs); naga runs in this one.
import { fileURLToPath } from 'node:url';

import * as naga from 'naga-wasm';

import { Server } from './server.mjs';

export const DAWN_COMMAND = [process.execPath, [fileURLToPath(new URL('dawn/main.mjs', import.meta.url))]];
export const dawn = new Server(...DAWN_COMMAND);

/** Throws unless both Dawn and naga accept the text. naga has no `enable subgroups`, and is spared it. */
export async function validate(wgsl) {
  await dawn.ask({ job: 'validate', wgsl });
  if (/^enable\b[^;]*\bsubgroups\b/m.test(wgsl)) return;
  try {
    naga.validate(naga.parseWgsl(wgsl));
  } catch (error) {
    throw new Error(`naga: ${error.formatted ?? error.message}`, { cause: error });
  }
}

const toWords = (data) =>
  Array.from(ArrayBuffer.isView(data) ? new Uint32Array(data.slice().buffer) : new Uint32Array(data));

/**
 * Runs a compute shader, and returns each buffer's final contents as a Uint32Array.
 *
 * A buffer is { group = 0, binding, kind = 'storage' or 'uniform', init }, where `init` is an array of
 * words or any typed array that fills whole words. The shader need not use every buffer. `constants`
 * sets overrides, by id or by name.
 */
export async function runCompute({ wgsl, buffers, dispatch = [1, 1, 1], constants = {}, entryPoint }) {
  const { words } = await dawn.ask({
    job: 'compute', wgsl, dispatch, constants, entryPoint,
    buffers: buffers.map(({ group = 0, binding, kind, init }) => ({ group, binding, kind, init: toWords(init) })),
  });
  return words.map((list) => new Uint32Array(list));
}
