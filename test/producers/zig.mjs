// Compiles Zig to a shader.
import { run, scratchPath } from '../exec/index.mjs';

export async function compileZig(source) {
  const module = scratchPath('.spv');
  const cache = scratchPath('.zig-cache');
  await run('zig', ['build-obj', '-target', 'spirv32-vulkan', '-mcpu', 'vulkan_v1_2', '-ofmt=spirv', '-fno-llvm',
    '--cache-dir', cache, '--global-cache-dir', cache, `-femit-bin=${module}`, source]);
  return module;
}
