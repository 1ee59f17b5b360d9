// What a test needs to go from a shader's source to the words that its WGSL computes.
//
//   const { wgsl } = await translate(await compile('sum.comp'));
//   await validate(wgsl);
//   const [sums] = await runCompute({ wgsl, buffers: [{ binding: 0, init: [1, 2, 3] }] });
export { checkCase, expectWords } from './cases.mjs';
export { runCompute, validate } from './dawn.mjs';
export { filesUnder, scratchPath } from './files.mjs';
export { assemble, compile, compileGlsl, optimize, run, translate, tryTranslate } from './toolchain.mjs';
