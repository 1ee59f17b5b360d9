// Float rules that WGSL cannot state, against results computed here.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { comp, frag, vert } from '../diagnostics/inputs.mjs';
import { assemble, expectWords, optimize, runCompute, translate, validate } from '../exec/index.mjs';

const bitsOf = (values) => Array.from(new Uint32Array(Float32Array.from(values).buffer));
const { fround } = Math;

async function run(module, values) {
  const { wgsl } = await translate(module, { flags: ['--strict'] });
  await validate(wgsl);
  return (await runCompute({ wgsl, buffers: [{ binding: 0, init: bitsOf(values) }], dispatch: [1, 1, 1] }))[0];
}

const mode = (capability, number) =>
  `spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [${capability}], ${number}, 32);`;
const main = (body) => `layout(binding = 0) buffer B { float f[]; };
  void main() { if (gl_LocalInvocationIndex != 0u) return; ${body} }`;

async function expectBothBuilds(source, values, expected) {
  const module = await comp(source);
  for (const build of [module, await optimize(module)]) expectWords(await run(build, values), bitsOf(expected));
}

test('a compensated sum keeps what a plain one loses', () => expectBothBuilds(main(`
  precise float sum = 0., lost = 0.;
  for (int i = 2; i < f.length(); ++i) { precise float y = f[i] - lost, t = sum + y; lost = (t - sum) - y; sum = t; }
  f[0] = sum;`), [0, 0, 2 ** 24, ...Array(64).fill(1)], [2 ** 24 + 64]));

test('precise vectors, dot products and matrix products are not fused', () => {
  const a = 1 + 2 ** -12;
  const square = fround(a * a);
  return expectBothBuilds(main(`
    vec2 u = vec2(f[0], f[1]), v = vec2(f[0], -1.);
    precise vec2 lanes = u.xx * v.xx - u.yy;
    precise float sum = dot(u, v);
    precise vec2 product = mat2(u.xx, u.yy) * v;
    f[0] = lanes.y; f[1] = sum; f[2] = product.x;`), [a, square, 9], [0, 0, 0]);
});

test('NaN, infinity and signed zeros survive folding', async () => {
  const module = await comp(mode(4466, 4461) + main(`
    float inf = f[0], minus_zero = f[1], nan = f[2], zero = 0., one = f[3];
    f[0] = float(isnan(inf - inf)); f[1] = minus_zero + zero; f[2] = float(isnan(inf * zero));
    f[3] = float(nan == nan); f[4] = float(!(nan < one)); f[5] = zero - (one - one); f[6] = -one * zero;
    f[7] = float(isnan(inf / inf)); f[8] = float(nan != nan); f[9] = float(int(one * -.5));`));
  expectWords(await run(module, [Infinity, -0, NaN, 1, 9, 9, 9, 9, 9, 9]), bitsOf([1, 0, 1, 0, 1, 0, -0, 1, 1, 0]));
});

test('DenormFlushToZero flushes operands and results', () => expectBothBuilds(
  mode(4465, 4460) + main('f[0] = f[0] * f[2]; f[1] = f[1] * f[3]; f[2] = float(f[4] > 0.);'),
  [2 ** -130, 2 ** -120, 2 ** 20, 2 ** -10, 2 ** -140], [0, 0, 0]));

test('code that asks for nothing gets plain arithmetic', async () => {
  const { wgsl } = await translate(await comp(main('f[0] = f[1] * f[2] + f[3]; precise float t = float(gl_WorkGroupID.x) + 1.; f[6] = t;')));
  assert.match(wgsl, /b\.f\[0\] = b\.f\[1\] \* b\.f\[2\] \+ b\.f\[3\];/);
});

test('every stage can hide a value', async () => {
  await validate((await translate(await vert('layout(location = 0) in vec4 p; void main() { precise vec4 q = p * p + p; gl_Position = q; }'))).wgsl);
  await validate((await translate(await frag('void main() { precise float16_t h = float16_t(uv.x) * float16_t(uv.y) + 1.hf; color = vec4(h); }'))).wgsl);
});

const ROUNDINGS = {
  RTE: (steps) => (Math.abs(steps % 1) === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps)),
  RTZ: Math.trunc,
};

function toHalf(x, name) {
  if (!Number.isFinite(x)) return x;
  const step = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(x))), -14) - 10);
  const size = Math.abs(ROUNDINGS[name](x / step) * step);
  return Math.sign(x) * (size <= 65504 ? size : name === 'RTE' ? Infinity : 65504);
}

for (const name of Object.keys(ROUNDINGS)) {
  test(`a conversion to f16 rounds ${name}`, async () => {
    const sizes = [1, 1 + 2 ** -11, 1 + 3 * 2 ** -11, 1 + 2 ** -20, 2 - 2 ** -20, 1000.3, 65504, 65519, 65520, 1e30, 2 ** -14 * 1.0004, Infinity];
    const values = sizes.flatMap((size) => [fround(size), -fround(size)]);
    const module = await assemble(`; Version: 1.3
      OpCapability Shader
      OpCapability Float16
      OpCapability StorageBuffer16BitAccess
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %id
      OpExecutionMode %main LocalSize ${values.length} 1 1
      OpDecorate %id BuiltIn LocalInvocationIndex
      OpDecorate %rounded FPRoundingMode ${name}
      OpMemberDecorate %Item 0 Offset 0
      OpMemberDecorate %Item 1 Offset 4
      OpDecorate %Items ArrayStride 8
      OpDecorate %Data Block
      OpMemberDecorate %Data 0 Offset 0
      OpDecorate %data DescriptorSet 0
      OpDecorate %data Binding 0
      %void = OpTypeVoid
      %fn = OpTypeFunction %void
      %uint = OpTypeInt 32 0
      %float = OpTypeFloat 32
      %half = OpTypeFloat 16
      %zero = OpConstant %uint 0
      %one = OpConstant %uint 1
      %Item = OpTypeStruct %float %half
      %Items = OpTypeRuntimeArray %Item
      %Data = OpTypeStruct %Items
      %pData = OpTypePointer StorageBuffer %Data
      %pFloat = OpTypePointer StorageBuffer %float
      %pHalf = OpTypePointer StorageBuffer %half
      %pId = OpTypePointer Input %uint
      %data = OpVariable %pData StorageBuffer
      %id = OpVariable %pId Input
      %main = OpFunction %void None %fn
      %entry = OpLabel
      %i = OpLoad %uint %id
      %wide = OpAccessChain %pFloat %data %zero %i %zero
      %narrow = OpAccessChain %pHalf %data %zero %i %one
      %x = OpLoad %float %wide
      %rounded = OpFConvert %half %x
      OpStore %narrow %rounded
      %back = OpLoad %half %narrow
      %y = OpFConvert %float %back
      OpStore %wide %y
      OpReturn
      OpFunctionEnd`);
    const words = await run(module, values.flatMap((value) => [value, 0]));
    expectWords(words.filter((_, index) => index % 2 === 0), bitsOf(values.map((value) => toHalf(value, name))));
  });
}
