// The package's entry point. spv2wgsl.d.ts is its interface.
import { Status, TranslationError, call, optionsToJson } from './wasm.js';

export { createShaders } from './shaders.js';
export { TranslationError, version } from './wasm.js';

/** @import { Input, Options } from './spv2wgsl.d.ts' */

/** @param {Input} input @param {Options} [options] */
export function translate(input, options = {}) {
  if (typeof options !== 'object' || Array.isArray(options)) {
    throw new TypeError('spv2wgsl: the options must be an object');
  }
  const { status, wgsl, reflection, messages, diagnostics } =
    call(input, optionsToJson({ ...options, reflect: options?.reflect ?? true }));
  if (status !== Status.OK) throw new TranslationError(messages.trimEnd(), diagnostics);
  return { wgsl, diagnostics, ...(reflection && { reflection: JSON.parse(reflection) }) };
}
