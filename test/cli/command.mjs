// Runs the command in a folder of its own.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { scratchPath } from '../exec/index.mjs';

export const COMMAND = process.env.SPV2WGSL ?? fileURLToPath(new URL('../../build/spv2wgsl', import.meta.url));

/** Assembly for a compute shader that does nothing, with an entry point of this name. */
export const emptyShader = (name = 'main') => `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "${name}"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%entry = OpLabel
OpReturn
OpFunctionEnd
`;

/** A fresh folder that holds `files`, a map from relative path to contents. */
export function workspace(files = {}) {
  const cwd = scratchPath();
  mkdirSync(cwd);
  const path = (name) => join(cwd, name);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  }
  return {
    path,
    run: (args, input) => spawnSync(COMMAND, args, { cwd, input, encoding: 'utf8', timeout: 60_000 }),
    read: (name) => readFileSync(path(name), 'utf8'),
    list: (folder = '.') => readdirSync(path(folder), { recursive: true })
      .filter((name) => statSync(join(cwd, folder, name)).isFile()).sort(),
  };
}
