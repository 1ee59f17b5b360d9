// Compiles OpenCL C, and launches a kernel by the conventions of docs/producers.md.
import { readFileSync } from 'node:fs';

import { run, runCompute, scratchPath, translate, validate } from '../exec/index.mjs';

export const BUILDS = ['spir', 'spir64'].flatMap((target) => ['-O0', '-O2'].map((level) =>
  ({ name: `${target} ${level}`, target, level, pointerBytes: target === 'spir' ? 4 : 8 })));

export const kernelText = (name) => readFileSync(new URL(`opencl/${name}.cl`, import.meta.url), 'utf8');

/** A source may give its build options on a line such as "// -cl-std=CL2.0". */
export async function compileOpenCl(text, { target, level }) {
  const [bitcode, module] = [scratchPath('.bc'), scratchPath('.spv')];
  const options = /^\/\/ (-cl-std=.*\S)/m.exec(text)?.[1].split(' ') ?? ['-cl-std=CL1.2'];
  await run('clang-14', ['-c', '-emit-llvm', '-target', target, level, ...options, '-fno-discard-value-names',
    scratchPath('.cl', text), '-o', bitcode]);
  await run('llvm-spirv-14', [bitcode, '-o', module]);
  return module;
}

const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
const roundUp = (value, alignment) => Math.ceil(value / alignment) * alignment;

/** An argument passed by value. Any other typed array is put in global memory and passed as a pointer. */
export const byValue = (array, alignment = array.byteLength) => ({ bytes: bytesOf(array), alignment });
/** A __local pointer argument. */
export const localAt = (offset) => ({ offset });

function concatenate(parts, start) {
  let end = start;
  const offsets = parts.map(({ bytes, alignment }) => {
    const offset = roundUp(end, alignment);
    end = offset + bytes.length;
    return offset;
  });
  const all = new Uint8Array(roundUp(end, 16));
  parts.forEach(({ bytes }, index) => all.set(bytes, offsets[index]));
  return { offsets, words: Array.from(new Uint32Array(all.buffer)) };
}

/** Returns a function that launches a kernel of the module, and gives back its global arrays. */
export async function build(text, settings, rewrite = (wgsl) => wgsl) {
  const wgsl = rewrite((await translate(await compileOpenCl(text, settings), settings)).wgsl);
  await validate(wgsl);
  return launcher(settings, (job) => runCompute({ wgsl, ...job }));
}

/** The same, for a module that `dispatch` runs. That takes what runCompute does, less the WGSL. */
export function launcher(settings, dispatch) {
  return async (args, { groups = [1, 1, 1], size, entryPoint } = {}) => {
    const arrays = args.filter(ArrayBuffer.isView);
    const memory = concatenate(arrays.map((array) => ({ bytes: bytesOf(array), alignment: 64 })), 64);
    const pointer = (offset) => byValue(Uint32Array.of(offset, 0).subarray(0, settings.pointerBytes / 4));
    const block = concatenate(args.map((argument) =>
      (argument.bytes ? argument : pointer(argument.offset ?? memory.offsets[arrays.indexOf(argument)]))), 0);
    const [words] = await dispatch({
      entryPoint, dispatch: groups, constants: size ? { 0: size } : {},
      buffers: [{ binding: 0, init: memory.words }, { binding: 1, kind: 'uniform', init: block.words }],
    });
    const { buffer } = Uint32Array.from(words);
    return arrays.map((array, index) => Array.from(new array.constructor(buffer, memory.offsets[index], array.length)));
  };
}
