import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assemble, runCompute, translate, tryTranslate } from '../exec/index.mjs';
import { generate } from '../robustness/programs/generate.mjs';
import { checkPass, operationsOn, program } from './numbers.mjs';

const WIDE = /^%(v\d)?u?long$/;
const SUBGROUPS = ['GroupNonUniform', 'GroupNonUniformArithmetic', 'GroupNonUniformShuffle', 'GroupNonUniformVote'];

// %a and %b are the input as two numbers.
const OPERANDS = `
  %a_words = OpCompositeConstruct %v2uint %in0 %in1
  %a = OpBitcast %ulong %a_words
  %b_words = OpCompositeConstruct %v2uint %in2 %in3
  %b = OpBitcast %ulong %b_words
  %both = OpCompositeConstruct %v2ulong %a %b`;
const split = (name) => `%${name}_pair = OpBitcast %v2uint %${name}
  %${name}_low = OpCompositeExtract %uint %${name}_pair 0
  %${name}_high = OpCompositeExtract %uint %${name}_pair 1`;

async function check(module, settings) {
  const result = await checkPass('wide-integers', module, settings);
  const isCrossing = ({ op, types }) => op === 'Bitcast' && types.every((type) => WIDE.test(type) || type === '%v2uint' || type === '%uint');
  assert.deepEqual(operationsOn(result.dumped, WIDE).filter((each) => !isCrossing(each)), []);
  return result;
}

test('generated programs keep their results, and only move 64-bit integers', async () => {
  let calls = 0;
  for (let seed = 0; seed < 30; seed++) {
    const { dumped } = await check(generate(seed, 12));
    calls += dumped.match(/OpFunctionCall \S+ %[iu]64_/g)?.length ?? 0;
  }
  assert.ok(calls > 50, `${calls} calls of the library`);
});

test('a switch compares both words, and an exponent is clamped', async () => {
  const { words } = await check(program({
    size: 3,
    input: [7, 0, 2, 0, 7, 1, 3, 0, 8, 0, 0xffffffff, 0xffffffff],
    annotations: 'OpDecorate %same NoUnsignedWrap',
    globals: '%zero = OpConstant %ulong 0\n%six = OpConstant %float 6',
    code: `${OPERANDS}
      %same = OpIAdd %ulong %a %zero
      OpSelectionMerge %merge None
      OpSwitch %same %merge 7 %small 0x100000007 %large
      %small = OpLabel
      OpBranch %merge
      %large = OpLabel
      OpBranch %merge
      %merge = OpLabel
      %chosen = OpPhi %uint %u1 %small %u2 %large %u3 %start
      %scaled = OpExtInst %float %glsl Ldexp %six %b
      %whole = OpConvertFToU %uint %scaled`,
    results: ['%chosen', '%whole'],
  }), { inDawn: true });
  assert.deepEqual(words[0].slice(12), [1, 24, 2, 48, 3, 3]);
});

test('specialization constants follow an override', async () => {
  const { words } = await check(program({
    input: [],
    annotations: 'OpDecorate %given SpecId 3',
    globals: `%given = OpSpecConstant %int 1
      %factor = OpConstant %long 0x100000001
      %widened = OpSpecConstantOp %long SConvert %given
      %product = OpSpecConstantOp %long IMul %widened %factor
      %pair = OpSpecConstantComposite %v2long %product %factor
      %doubled = OpSpecConstantOp %v2long IAdd %pair %pair
      %first = OpSpecConstantOp %long CompositeExtract %doubled 0
      %above = OpSpecConstantOp %bool SGreaterThan %first %product
      %cut = OpSpecConstantOp %uint UConvert %first`,
    code: `${split('first')}\n%flag = OpSelect %uint %above %u1 %u0`,
    results: ['%first_low', '%first_high', '%flag', '%cut'],
  }), { inDawn: true, constants: { 3: 21 } });
  assert.deepEqual(words[0].slice(4), [42, 42, 1, 42]);
});

test('subgroups move both words', async () => {
  const { words } = await check(program({
    capabilities: SUBGROUPS,
    size: 2,
    input: [1, 2, 1, 0, 4, 8, 0, 0],
    code: `${OPERANDS}
      %other = OpGroupNonUniformShuffle %ulong %u3 %a %b
      %merged = OpGroupNonUniformBitwiseOr %ulong %u3 Reduce %a
      %equal = OpGroupNonUniformAllEqual %bool %u3 %merged
      %flag = OpSelect %uint %equal %u1 %u0
      ${split('other')}
      ${split('merged')}`,
    results: ['%other_low', '%other_high', '%merged_low', '%merged_high', '%flag'],
  }));
  assert.deepEqual(words[0].slice(8), [4, 8, 5, 10, 1, 1, 2, 5, 10, 1]);
});

for (const [message, instruction] of [
  ['subgroup arithmetic on 64-bit integers', (x) => `OpGroupNonUniformIAdd %ulong %u3 Reduce ${x.scalar}`],
  ['a subgroup operation on a vector of 64-bit integers', (x) => `OpGroupNonUniformShuffle %v2ulong %u3 ${x.vector} %u1`],
  ['a 64-bit integer dot product', (x) => `OpUDot %ulong ${x.vector} ${x.vector}`],
]) {
  test(`${message} is refused, but only where it runs`, async () => {
    const common = { capabilities: [...SUBGROUPS, 'DotProduct', 'DotProductInputAll'], input: [], results: ['%in0'] };
    const used = program({ ...common, code: `${OPERANDS}\n%x = ${instruction({ scalar: '%a', vector: '%both' })}` });
    const { status, stderr } = await tryTranslate(await assemble(used.text));
    assert.notEqual(status, 0);
    assert.ok(stderr.includes(message), stderr);
    await translate(await assemble(program({
      ...common,
      code: '',
      globals: '%scalar = OpConstantNull %ulong\n%vector = OpConstantNull %v2ulong',
      functions: `%unused = OpFunction %void None %signature
        %only = OpLabel
        %x = ${instruction({ scalar: '%scalar', vector: '%vector' })}
        OpReturn
        OpFunctionEnd`,
    }).text));
  });
}

test("a function of the user's is not taken for the library's by its name", async () => {
  const module = program({
    input: [5, 0, 3, 0],
    globals: '%binary = OpTypeFunction %ulong %ulong %ulong',
    code: `${OPERANDS}\n%result = OpFunctionCall %ulong %own %a %b\n${split('result')}`,
    results: ['%result_low'],
    functions: `%own = OpFunction %ulong None %binary
      %x = OpFunctionParameter %ulong
      %y = OpFunctionParameter %ulong
      %only = OpLabel
      %difference = OpISub %ulong %x %y
      OpReturnValue %difference
      OpFunctionEnd`,
  });
  module.text = module.text.replace('OpDecorate', 'OpName %own "i64_add"\nOpDecorate');
  assert.equal((await check(module, { inDawn: true })).words[0][4], 2);
});

test('a conversion to a float keeps the rules of the execution modes', async () => {
  const withMode = (mode) => assemble(program({
    capabilities: [mode], input: [], code: `${OPERANDS}\n%f = OpConvertUToF %float %a\n%bits = OpBitcast %uint %f`, results: ['%bits'],
  }).text.replace('OpDecorate', `OpExecutionMode %main ${mode} 32\nOpDecorate`));
  assert.match((await tryTranslate(await withMode('RoundingModeRTZ'))).stderr, /cannot round this instruction/);
  const { wgsl } = await translate(await withMode('SignedZeroInfNanPreserve'));
  assert.match(wgsl, /opaque_f32\(u64_to_f32\(/);
  const [words] = await runCompute({ wgsl, buffers: [{ binding: 0, init: [0, 1, 0, 0, 0] }] });
  assert.equal(words[4], 0x4f800000);
});
