// translate(), and that it equals the native build.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { test } from 'node:test';

import { filesUnder, scratchPath } from '../exec/files.mjs';
import { assemble, compile, tryTranslate } from '../exec/toolchain.mjs';
import { computeShader, pathOf, web } from './dist.mjs';

const { TranslationError, translate } = web;
const EXAMPLE = pathOf('tools/playground/example.spvasm');

function outcome(input, options) {
  try {
    return translate(input, options);
  } catch (error) {
    if (!(error instanceof TranslationError)) throw error;
    return { diagnostics: error.diagnostics };
  }
}

async function expectNative(path, options) {
  const { wgsl, reflection, stderr } = await tryTranslate(path, { options, flags: ['--diagnostics', 'json'] });
  const result = outcome(readFileSync(path), options);
  assert.deepEqual(result, { ...(wgsl && { wgsl, reflection }), diagnostics: JSON.parse(stderr).diagnostics });
  return result;
}

test('WGSL, reflection and diagnostics equal the native ones', async (t) => {
  const paths = filesUnder(pathOf('test/cases'), /\.spvasm$/);
  assert.ok(paths.length > 100);
  for (const path of paths) await t.test(relative(pathOf('test'), path), () => expectNative(path));
});

test('options act as in the native build', async () => {
  const options = { samplerRule: 'after-texture', pushConstants: 'storage', pushConstantSlot: { group: 2, binding: 7 } };
  const { wgsl } = await expectNative(await compile(EXAMPLE), options);
  assert.match(wgsl, /@group\(2\) @binding\(7\) var<storage/);
});

test('every form of input gives the same result', async () => {
  const text = readFileSync(EXAMPLE, 'utf8');
  const bytes = new Uint8Array(readFileSync(await assemble(text)));
  const unaligned = new Uint8Array([9, ...bytes, 9]).subarray(1, -1);
  const inputs = [text, bytes.buffer, new Uint32Array(bytes.buffer), unaligned, new DataView(bytes.buffer), Buffer.from(bytes).swap32()];
  for (const input of inputs) assert.equal(translate(input).wgsl, translate(bytes).wgsl);
});

test('reflection can be turned off', () => {
  assert.deepEqual(Object.keys(translate(readFileSync(EXAMPLE), { reflect: false })), ['wgsl', 'diagnostics']);
});

test('constants that JSON cannot hold keep their value', async () => {
  const path = scratchPath('.spvasm', computeShader({
    annotations: 'OpDecorate %wide SpecId 0\nOpDecorate %real SpecId 1',
    globals: '%ulong = OpTypeInt 64 0\n%float = OpTypeFloat 32\n%wide = OpSpecConstant %ulong 0\n%real = OpSpecConstant %float 1',
    body: '%low = OpUConvert %uint %wide\n%bits = OpBitcast %uint %real\n%sum = OpIAdd %uint %low %bits\nOpStore %word %sum',
  }));
  const native = await tryTranslate(path, { flags: ['--constant', '0=18446744073709551613', '--constant', '1=-0.0'] });
  assert.equal(translate(readFileSync(path), { constants: { 0: 2n ** 64n - 3n, 1: -0 } }).wgsl, native.wgsl);
});

test('bad input and bad options throw, and name the cause', () => {
  assert.throws(() => translate(new Uint8Array([1, 2, 3, 4, 0, 0, 0, 0])), { name: 'TranslationError', message: /SPIR-V/ });
  assert.throws(() => translate(readFileSync(EXAMPLE), { flipy: true }), { name: 'TranslationError', message: /flipy/ });
  assert.throws(() => translate(new Uint8Array(17 << 20)), { name: 'TranslationError', message: /module_bytes/ });
  for (const input of [undefined, 20, [1], Promise.resolve()]) assert.throws(() => translate(input), TypeError);
  assert.throws(() => translate('', '{}'), TypeError);
});

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const nested = (depth, open, close) =>
  `${lines(depth, open)}\nOpStore %word %zero\n${lines(depth, (i) => close(depth - 1 - i))}`;
const nestedIfs = (depth) => computeShader({
  body: nested(depth, (i) => `OpSelectionMerge %m${i} None\nOpBranchConditional %test %b${i} %m${i}\n%b${i} = OpLabel`,
    (i) => `OpBranch %m${i}\n%m${i} = OpLabel\nOpStore %word %one`),
});
const nestedLoops = (depth) => computeShader({
  body: nested(depth,
    (i) => `OpBranch %h${i}\n%h${i} = OpLabel\nOpLoopMerge %m${i} %c${i} None\nOpBranchConditional %test %b${i} %m${i}\n%b${i} = OpLabel`,
    (i) => `OpBranch %c${i}\n%c${i} = OpLabel\nOpBranch %h${i}\n%m${i} = OpLabel`),
});

// The deepest that the default limits allow, and long chains of what they do not bound.
const DEEP = {
  ifs: nestedIfs(200),
  loops: nestedLoops(40),
  types: computeShader({
    globals: `%t0 = OpTypeStruct %uint\n%k0 = OpConstantComposite %t0 %one
${lines(31, (i) => `%t${i + 1} = OpTypeStruct %t${i}\n%k${i + 1} = OpConstantComposite %t${i + 1} %k${i}`)}`,
    body: `%leaf = OpCompositeExtract %uint %k31 ${'0 '.repeat(32)}\nOpStore %word %leaf`,
  }),
  expressions: computeShader({ body: `${lines(30_000, (i) => `%v${i + 1} = OpIMul %uint %v${i} %v0`)}\nOpStore %word %v30000` }),
  constants: computeShader({
    annotations: 'OpDecorate %k0 SpecId 0',
    globals: `%k0 = OpSpecConstant %uint 1\n${lines(20_000, (i) => `%k${i + 1} = OpSpecConstantOp %uint IAdd %k${i} %one`)}`,
    body: 'OpStore %word %k20000',
  }),
  blocks: computeShader({ body: `${lines(20_000, (i) => `OpBranch %b${i}\n%b${i} = OpLabel`)}\nOpStore %word %one` }),
  calls: computeShader({
    body: '%call = OpFunctionCall %void %f0',
    functions: lines(1500, (i) => `%f${i} = OpFunction %void None %signature\n%e${i} = OpLabel
${i < 1499 ? `%r${i} = OpFunctionCall %void %f${i + 1}` : ''}\nOpReturn\nOpFunctionEnd`),
  }),
};

for (const [name, text] of Object.entries(DEEP)) {
  test(`the stack holds deep ${name}`, async () => {
    const { wgsl, diagnostics } = await expectNative(scratchPath('.spvasm', text));
    assert.ok(wgsl, JSON.stringify(diagnostics));
  });
}

test('the stack holds loops as deep as the limit, which WGSL cannot express', async () => {
  const { diagnostics } = await expectNative(scratchPath('.spvasm', nestedLoops(200)));
  assert.equal(diagnostics[0].code, 'limit');
});

test('one level more is refused', () => {
  assert.throws(() => translate(nestedIfs(201)), { message: /control_flow_depth/ });
});

test('a call that runs out of memory throws, and the next one works', () => {
  const bytes = readFileSync(EXAMPLE);
  const before = translate(bytes);
  // The header promises more ids than the address space has room for.
  const header = new Uint32Array([0x07230203, 0x10300, 0, 0x7fffffff, 0, 0x20011, 1, 0x3000e, 0, 1]);
  assert.throws(() => translate(header, { validate: false, limits: { id_bound: 0xffffffff } }),
    { name: 'TranslationError', message: /out of memory/ });
  assert.deepEqual(translate(bytes), before);
});
