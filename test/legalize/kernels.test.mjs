// The shaders that real kernels are lowered to, validated and run on Vulkan with no translation.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { runOnVulkan } from '../exec/differential/vulkan.mjs';
import { assemble, run } from '../exec/index.mjs';
import { TRANSLATOR } from '../exec/toolchain.mjs';
import { KERNELS } from '../producers/kernels.mjs';
import { BUILDS, compileOpenCl, kernelText, launcher } from '../producers/opencl.mjs';

// These still call OpenCL.std, which the emitter has and Vulkan lacks.
const NEED_THE_LIBRARY = new Set(['geometry', 'halves', 'vector_library', 'wide_vectors']);

async function dispatchOnVulkan(stage, { dispatch, constants, buffers }) {
  const [bytes] = await runOnVulkan([stage], {
    dispatch,
    constants: Object.entries(constants).map(([id, bits]) => ({ id: Number(id), bits })),
    descriptors: buffers.filter(({ init }) => init.length > 0).map(({ binding, kind = 'storage', init }) => ({
      binding, kind: `${kind}-buffer`, bytes: Buffer.from(Uint32Array.from(init).buffer), readBack: kind === 'storage',
    })),
  });
  return [new Uint32Array(Uint8Array.from(bytes).buffer)];
}

// The builds take turns.
Object.keys(KERNELS).forEach((name, index) => {
  const settings = BUILDS[index % BUILDS.length];
  test(`${name}, ${settings.name}`, async () => {
    const kernel = await compileOpenCl(kernelText(name), settings);
    const text = await run(TRANSLATOR, [kernel, '--dump-after', 'structurize']);
    const shader = await assemble(text);
    await run('spirv-val', ['--target-env', 'vulkan1.3', '--scalar-block-layout', shader]);
    assert.equal(text.includes('"OpenCL.std"'), NEED_THE_LIBRARY.has(name));
    if (NEED_THE_LIBRARY.has(name)) return;
    const only = /OpEntryPoint GLCompute \S+ "(\w+)"/.exec(text)[1];
    await KERNELS[name](launcher(settings, (job) =>
      dispatchOnVulkan({ stage: 'compute', bytes: readFileSync(shader), entryPoint: job.entryPoint ?? only }, job)));
  });
});
