// Translates away from the page's thread, so that a large module does not freeze it.

/** @typedef {{ input: ArrayBuffer | string, options: string }} Request */
/** @typedef {Awaited<ReturnType<typeof answer>>} Answer */

// The package is installed beside the page. A static import would lose a request that comes while it loads.
/** @type {Promise<typeof import('../npm/src/wasm.js')>} */
const loading = import(new URL('spv2wgsl/wasm.js', location.href).href);

/** @param {Request} request */
async function answer({ input, options }) {
  const { Status, call, optionsToJson, parseOptions } = await loading;
  const json = optionsToJson({ ...parseOptions(options.trim() || '{}'), reflect: true });
  const { status, wgsl, reflection, diagnostics } = call(input, json);
  // A module that is refused may still have a graph to show.
  const { cfg } = call(input, json, 'json');
  return {
    ok: status === Status.OK,
    wgsl,
    diagnostics,
    /** @type {import('../npm/src/spv2wgsl.d.ts').Reflection | undefined} */
    reflection: reflection ? JSON.parse(reflection) : undefined,
    /** @type {import('./graph.js').Graph[]} */
    graphs: cfg ? JSON.parse(cfg).functions : [],
  };
}

addEventListener('message', async ({ data }) => {
  postMessage(await answer(data).catch((error) => ({
    ok: false, wgsl: '', graphs: [],
    diagnostics: error.diagnostics ?? [{ severity: 'error', code: 'internal', message: String(error) }],
  })));
});
