// The C API (spv2wgsl_c.h), called from JavaScript.
//
// The module is compiled once, on import. An instance is cheap, so one that has trapped or has grown
// large is dropped: a failure cannot affect the next call, and memory goes back to the host.

/** @import { Diagnostic, Input, Options } from './spv2wgsl.d.ts' */
/** @typedef {Record<string, (...args: number[]) => number> & { memory: WebAssembly.Memory }} Exports */
/**
 * A `spv2wgsl_result`, copied out.
 * @typedef {object} Result
 * @property {number} status
 * @property {string} wgsl
 * @property {string} reflection
 * @property {string} cfg
 * @property {string} messages
 * @property {Diagnostic[]} diagnostics
 */

export const Status = { OK: 0, REFUSED: 1, INVALID_ARGUMENT: 2, OUT_OF_MEMORY: 3, INTERNAL_ERROR: 4 };
const KEPT_MEMORY_BYTES = 64 << 20;

export class TranslationError extends Error {
  /** @param {string} message @param {Diagnostic[]} diagnostics */
  constructor(message, diagnostics) {
    super(message);
    this.name = 'TranslationError';
    this.diagnostics = diagnostics;
  }
}

const url = new URL('spv2wgsl.wasm', import.meta.url);

async function download() {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`spv2wgsl: ${url} answered with status ${response.status}`);
  return response.arrayBuffer();
}

// An `import` of node:fs would trouble every bundler that targets browsers.
const compiled = await WebAssembly.compile(
  url.protocol === 'file:' && globalThis.process
    ? process.getBuiltinModule('node:fs').readFileSync(url)
    : await download());

/** @type {Exports | undefined} */
let current;

function instantiate() {
  const NO_SYSTEM_CALL = 52;
  const refuse = () => NO_SYSTEM_CALL;
  const { exports } = new WebAssembly.Instance(compiled, {
    env: { emscripten_notify_memory_growth() {} },
    // The C library links these, but the translator has no use for files, clocks or an environment.
    wasi_snapshot_preview1: {
      environ_sizes_get(/** @type {number} */ count, /** @type {number} */ size) {
        const view = new DataView(api.memory.buffer);
        view.setUint32(count, 0);
        view.setUint32(size, 0);
        return 0;
      },
      environ_get: () => 0,
      clock_time_get: refuse,
      fd_close: refuse,
      fd_read: refuse,
      fd_seek: refuse,
      fd_write: refuse,
      proc_exit() {
        throw new WebAssembly.RuntimeError('exit');
      },
    },
  });
  const api = /** @type {Exports} */ (exports);
  api._initialize();
  return api;
}

/** @param {Exports} api @param {number} address */
function readString(api, address) {
  const heap = new Uint8Array(api.memory.buffer);
  return new TextDecoder().decode(heap.subarray(address, heap.indexOf(0, address)));
}

/** Copies bytes into the heap, with a NUL after them. @param {Exports} api @param {Uint8Array} bytes */
function allocate(api, bytes) {
  // A larger size would wrap around on its way in.
  const address = bytes.length < 2 ** 31 ? api.malloc(bytes.length + 1) : 0;
  if (address === 0) throw new RangeError('the input does not fit in memory');
  const heap = new Uint8Array(api.memory.buffer);
  heap.set(bytes, address);
  heap[address + bytes.length] = 0;
  return address;
}

/** @param {Input} input */
function toBytes(input) {
  if (typeof input === 'string') return new TextEncoder().encode(input);
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  // Unlike `instanceof`, this also knows a buffer from another frame.
  if (Object.prototype.toString.call(input).endsWith('ArrayBuffer]')) return new Uint8Array(input);
  throw new TypeError('spv2wgsl: the input must be an ArrayBuffer, a typed array or a string of assembly');
}

/** JSON, with strings for the constants that it cannot hold as numbers. @param {Options} options */
export const optionsToJson = (options) => JSON.stringify(options, (_, value) => {
  if (typeof value === 'bigint') return String(value);
  return Object.is(value, -0) ? '-0' : value;
});

/** @param {Exports} api @param {Uint8Array} bytes @param {Uint8Array[]} strings @returns {Result} */
function callOn(api, bytes, strings) {
  const [input, ...rest] = [bytes, ...strings].map((argument) => allocate(api, argument));
  const result = (strings.length > 1 ? api.spv2wgsl_dump_cfg : api.spv2wgsl_translate)(input, bytes.length, ...rest);
  const [wgsl, reflection, cfg, messages, diagnostics] = ['wgsl', 'reflection', 'cfg', 'messages', 'diagnostics']
    .map((part) => readString(api, api[`spv2wgsl_result_${part}`](result)));
  const status = api.spv2wgsl_result_status(result);
  api.spv2wgsl_result_free(result);
  for (const address of [input, ...rest]) api.free(address);
  return { status, wgsl, reflection, cfg, messages, diagnostics: JSON.parse(diagnostics) };
}

/**
 * Translates, or with `cfgFormat` describes the control flow.
 * @param {Input} input
 * @param {Input} optionsJson
 * @param {string} [cfgFormat]
 * @returns {Result}
 */
export function call(input, optionsJson, cfgFormat) {
  const bytes = toBytes(input);
  const strings = (cfgFormat === undefined ? [optionsJson] : [cfgFormat, optionsJson]).map(toBytes);
  const api = current ?? instantiate();
  current = undefined;
  try {
    const result = callOn(api, bytes, strings);
    if (api.memory.buffer.byteLength <= KEPT_MEMORY_BYTES) current = api;
    return result;
  } catch (error) {
    const message = `the translator ran out of memory or stack, or has a bug (${error})`;
    return {
      status: Status.INTERNAL_ERROR, wgsl: '', reflection: '', cfg: '',
      messages: `<input>: error: ${message} [internal]\n`,
      diagnostics: [{ severity: 'error', code: 'internal', message }],
    };
  }
}

/** Reads an options file, so that settings can be added to it. @param {Input} file @returns {Options} */
export function parseOptions(file) {
  // The translator checks the file as it was written, so the message is the native command's.
  const { status, diagnostics } = call('', file);
  if (status === Status.INVALID_ARGUMENT) throw new TranslationError(diagnostics[0].message, diagnostics);
  // JSON.parse knows no comments, and would round a 64-bit constant.
  const tokens = /"(?:\\.|[^"\\])*"|(\/\/[^\r\n]*|\/\*[^]*?\*\/)|-?\d[\d.eE+-]*/g;
  return JSON.parse(new TextDecoder().decode(toBytes(file)).replace(tokens, (token, comment) => {
    if (comment) return ' ';
    return /^-?\d{16,}$/.test(token) ? `"${token}"` : token;
  }));
}

current = instantiate();
export const version = readString(current, current.spv2wgsl_version());
