// The programs that make SPIR-V, found on PATH, and the translator, found through SPV2WGSL.
// A module is passed around as the path of its binary.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

import { scratchPath } from './files.mjs';

export const TRANSLATOR = process.env.SPV2WGSL ?? fileURLToPath(new URL('../../build/spv2wgsl', import.meta.url));
const SLANG_STAGES = { vert: 'vertex', frag: 'fragment', comp: 'compute' };

// The status is the exit status, or the name of the signal that ended the program.
function spawn(program, args) {
  return new Promise((resolve, reject) => {
    execFile(program, args, { timeout: 120_000, maxBuffer: 1 << 28 }, (error, stdout, stderr) => {
      if (error?.code === 'ENOENT') reject(new Error(`${program} is not installed; see docs/testing.md`));
      else resolve({ status: error ? error.signal ?? error.code : 0, stdout, stderr });
    });
  });
}

/** Runs a program that must succeed, and returns its standard output. */
export async function run(program, args) {
  const { status, stdout, stderr } = await spawn(program, args);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${status}\n${stdout}${stderr}`);
  return stdout;
}

async function produce(program, args) {
  const output = scratchPath('.spv');
  await run(program, [...args, '-o', output]);
  return output;
}

/** Assembles text for the version in its "; Version: 1.N" comment, or else for SPIR-V 1.3. */
export function assemble(text) {
  const version = /^; Version: (1\.\d)/m.exec(text)?.[1] ?? '1.3';
  return produce('spirv-as', ['--target-env', `spv${version}`, scratchPath('.spvasm', text)]);
}

/**
 * Compiles a file by its name: NAME.STAGE is GLSL, NAME.STAGE.hlsl and NAME.STAGE.slang have an entry
 * point called main, and NAME.spvasm is assembled. STAGE is vert, frag or comp. A source may pick its
 * target with a "// target: vulkan1.N" line.
 */
export async function compile(path, { debug = false } = {}) {
  const extension = extname(path);
  if (extension === '.spv') return path;
  const text = readFileSync(path, 'utf8');
  if (extension === '.spvasm') return assemble(text);
  const stage = /\.(vert|frag|comp)(\.\w+)?$/.exec(path)[1];
  if (extension === '.slang') {
    return produce('slangc', [path, '-target', 'spirv', '-entry', 'main', '-stage', SLANG_STAGES[stage],
      '-O0', ...(debug ? ['-g2'] : [])]);
  }
  const target = /^\/\/ target: (\S+)/m.exec(text)?.[1] ?? 'vulkan1.1';
  return produce('glslang', ['-V', '--target-env', target, '-S', stage, path,
    ...(extension === '.hlsl' ? ['-D', '-e', 'main', '-Od'] : []), ...(debug ? ['-gVS'] : [])]);
}

/** Compiles GLSL text. */
export const compileGlsl = (text, stage = 'comp') => compile(scratchPath(`.${stage}`, text));

/** The module after `spirv-opt -O`. */
export const optimize = (module) => produce('spirv-opt', ['-O', '--scalar-block-layout', module]);

/**
 * Runs the translator. `options` holds the keys of an options file, and `flags` further arguments.
 * Returns { status, stderr }, with { wgsl, reflection } if the status is 0.
 */
export async function tryTranslate(module, { options, flags = [] } = {}) {
  const reflection = scratchPath('.json');
  const file = options ? ['--options', scratchPath('.json', JSON.stringify(options))] : [];
  const { status, stdout, stderr } = await spawn(TRANSLATOR, [module, '--reflect', reflection, ...file, ...flags]);
  if (status !== 0) return { status, stderr };
  return { status, stderr, wgsl: stdout, reflection: JSON.parse(readFileSync(reflection, 'utf8')) };
}

/** Like tryTranslate, but a refusal throws. */
export async function translate(module, settings) {
  const result = await tryTranslate(module, settings);
  if (result.status !== 0) throw new Error(`the translator ended with ${result.status}\n${result.stderr}`);
  return result;
}
