// Validating and running WGSL. Dawn lives in a child process (dawn/main.mjs), and naga is its command.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';

import { scratchPath } from './files.mjs';
import { Server } from './server.mjs';
import { run } from './toolchain.mjs';

export const DAWN_COMMAND = [process.execPath, [fileURLToPath(new URL('dawn/main.mjs', import.meta.url))]];
export const dawn = new Server(...DAWN_COMMAND);

/**
 * Throws unless Dawn accepts the text and naga compiles it to SPIR-V, with overrides at their defaults. naga can
 * fail on a valid module when it resolves those, which naga-wasm never does. It has no `enable subgroups`, and is spared it.
 */
export async function validate(wgsl) {
  await dawn.ask({ job: 'validate', wgsl });
  if (/^enable\b[^;]*\bsubgroups\b/m.test(wgsl)) return;
  const files = [scratchPath('.wgsl', wgsl), scratchPath('.spv')];
  try {
    await run('naga', files);
  } catch (error) {
    throw new Error(`naga: ${stripVTControlCharacters(error.message).replace(/^naga .* ended with \d+\n/, '')}`, { cause: error });
  } finally {
    for (const file of files) rmSync(file, { force: true });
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
