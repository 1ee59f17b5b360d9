// Real compilers' output, translated and run.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { assemble, compile, runCompute, translate, tryTranslate, validate } from '../exec/index.mjs';
import { KERNELS } from './kernels.mjs';
import { BUILDS, build, compileOpenCl, kernelText } from './opencl.mjs';
import { compileZig } from './zig.mjs';

const [UNOPTIMIZED, OPTIMIZED] = BUILDS.filter(({ target }) => target === 'spir64');

describe('OpenCL C', () => {
  for (const file of readdirSync(new URL('opencl', import.meta.url))) {
    const name = file.replace('.cl', '');
    for (const settings of BUILDS) {
      test(`${name}, ${settings.name}`, async () => KERNELS[name](await build(kernelText(name), settings)));
    }
  }

  test('get_work_dim() gives what the host says', async () => {
    const launch = await build('kernel void k(global int* p) { *p = get_work_dim(); }',
      { ...OPTIMIZED, flags: ['--work-dimensions', '2'] });
    assert.deepEqual(await launch([new Int32Array(1)]), [[2]]);
  });

  test('ordinary variables keep their names and types, and indices stay 32 bits wide', async () => {
    const { wgsl } = await translate(await compileOpenCl(kernelText('matrix_multiply'), UNOPTIMIZED));
    assert.match(wgsl, /var<workgroup> matrix_multiply_rows ?: array<f32, 16>/);
    assert.match(wgsl, /var sum\b/);
    assert.doesNotMatch(wgsl, /private_memory|local_memory|64/);
  });
});

const DIAGNOSES = [
  [1, /Double precision/, 'kernel void k(global double* p) { p[0] *= 3; }'],
  [1, /image/, 'kernel void k(global float4* p, read_only image2d_t i, sampler_t s) { *p = read_imagef(i, s, (int2)0); }'],
  [1, /A pipe/, 'kernel void k(global int* p, read_only pipe int in) { read_pipe(in, p); }'],
  [1, /Device enqueue/, 'kernel void k(global int* p) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *p = 1; }); }'],
  [1, /Recursion/, 'int f(int n) { return n < 2 ? n : f(n - 1) * f(n - 2) + 1; } kernel void k(global int* p) { *p = f(*p); }'],
  [1, /imported function 'elsewhere'/, 'int elsewhere(int); kernel void k(global int* p) { *p = elsewhere(1); }'],
  [1, /program-scope variable 'counter'/, 'global int counter; kernel void k(global int* p) { *p = counter++; }'],
  [1, /not 32 bits wide/, '#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\nkernel void k(global long* p) { atom_add(p, 2); }'],
  [1, /work-group or sub-group function/, 'kernel void k(global int* p) { *p = work_group_reduce_add(*p); }'],
  [0, /printf\(\) prints nothing/, 'kernel void k(global int* p) { printf("%d\\n", ++*p); }'],
  [1, /rounds twice.*\[opencl-accuracy]/, '#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(global half* p) { *p = fma(p[0], p[1], p[2]); }'],
  [1, /\[work-dim].*--work-dimensions/s, 'kernel void k(global int* p) { *p = get_work_dim(); }'],
];

describe('OpenCL C that WebGPU lacks or approximates', () => {
  for (const [expected, message, text] of DIAGNOSES) {
    test(message.source, async () => {
      const { status, stderr } = await tryTranslate(await compileOpenCl(`// -cl-std=CL2.0\n${text}`, OPTIMIZED));
      assert.match(stderr, message);
      assert.equal(status, expected);
    });
  }
});

test('a shader that imports OpenCL.std is refused what the library lacks', async () => {
  const shader = (call) => assemble(`OpCapability Shader
    %cl = OpExtInstImport "OpenCL.std"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %one = OpConstant %uint 1
    %main = OpFunction %void None %signature
    %entry = OpLabel
    %result = OpExtInst %uint %cl ${call}
    OpReturn
    OpFunctionEnd`);
  for (const call of ['clz %one', 'sin %one']) {
    const { status, stderr } = await tryTranslate(await shader(call), { options: { validate: false } });
    assert.match(stderr, /this use of instruction \d+ of OpenCL.std/);
    assert.equal(status, 1);
  }
});

test('PTX style', async () => {
  const { wgsl } = await translate(await compile(fileURLToPath(new URL('ptx.spvasm', import.meta.url))));
  await validate(wgsl);
  const [words] = await runCompute({
    wgsl, buffers: [{ binding: 0, init: [7, 0] }, { binding: 1, kind: 'uniform', init: [4, 0] }],
  });
  assert.equal(words[0], 7);
  assert.equal(new Float32Array(Uint32Array.from(words).buffer)[1], 0 * 1 + 1 * 2 + 2 * 3 + 3 * 0);
});

async function translateZig(name) {
  const { wgsl } = await translate(await compileZig(fileURLToPath(new URL(name, import.meta.url))));
  await validate(wgsl);
  return wgsl;
}

test('Zig passes pointers into a variable', async () => {
  const wgsl = await translateZig('pointers.zig');
  const [words] = await runCompute({ wgsl, buffers: [{ binding: 0, init: [3, 10, 5, 200] }] });
  assert.deepEqual(Array.from(words), [210, 8, 4, 200]);
});

test('Zig', async () => {
  const wgsl = await translateZig('collatz.zig');
  const starts = [1, 2, 3, 6, 7, 9, 27, 97];
  const steps = (n) => (n === 1 ? 0 : 1 + steps(n % 2 ? 3 * n + 1 : n / 2));
  const [words] = await runCompute({ wgsl, dispatch: [8, 1, 1], buffers: [{ binding: 0, init: starts }] });
  assert.deepEqual(Array.from(words), starts.map((n) => Math.min(steps(n), 100)));
});
