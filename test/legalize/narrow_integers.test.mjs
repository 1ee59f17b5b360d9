import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assemble, runCompute, translate } from '../exec/index.mjs';
import { generate } from '../robustness/programs/generate.mjs';
import { checkPass, operationsOn, program } from './numbers.mjs';

const NARROW = /^%(v\d)?u?(char|short)$/;

async function check(module, settings) {
  const result = await checkPass('narrow-integers', module, settings);
  assert.deepEqual(operationsOn(result.dumped, NARROW).filter(({ op }) => !['UConvert', 'SConvert', 'Bitcast'].includes(op)), []);
  return result;
}

const signed = (words) => words.map((word) => word | 0);

test('generated programs keep their results, and only move and convert narrow integers', async () => {
  let lowered = 0;
  for (let seed = 100; seed < 112; seed++) {
    const module = generate(seed, 12);
    const { dumped } = await check(module);
    lowered += dumped.split('Convert ').length - module.text.split('Convert ').length;
  }
  assert.ok(lowered > 50, `${lowered} conversions were added`);
});

test('an exclusive scan starts from the identity of the narrow type', async () => {
  const scans = ['SMin', 'SMax', 'UMin', 'UMax', 'BitwiseAnd', 'IAdd'];
  const { words } = await check(program({
    capabilities: ['GroupNonUniform', 'GroupNonUniformArithmetic'],
    size: 3,
    input: [200, 0, 0, 0, 100, 0, 0, 0, 1, 0, 0, 0],
    code: `%x = OpUConvert %uchar %in0
      ${scans.map((name) => `%${name}_8 = OpGroupNonUniform${name} %uchar %u3 ExclusiveScan %x\n%${name} = OpUConvert %uint %${name}_8`).join('\n')}`,
    results: scans.map((name) => `%${name}`),
  }));
  assert.deepEqual(words[0].slice(12), [127, 128, 255, 0, 255, 0, 200, 200, 200, 200, 200, 200, 200, 100, 100, 200, 64, 44]);
});

test('a dot product saturates at its own width', async () => {
  const { words } = await check(program({
    capabilities: ['DotProduct', 'DotProductInputAll'],
    size: 2,
    input: [0x0a0a, 0x0303, 100, 0, 0xf6f6, 0x0303, -100, 0],
    code: `%a_16 = OpUConvert %ushort %in0
      %a = OpBitcast %v2char %a_16
      %b_16 = OpUConvert %ushort %in1
      %b = OpBitcast %v2char %b_16
      %start_8 = OpSConvert %char %in2
      %sum_8 = OpSDotAccSat %char %a %b %start_8
      %sum = OpSConvert %uint %sum_8
      %plain = OpSDot %uint %a %b`,
    results: ['%sum', '%plain'],
  }), { inDawn: true });
  assert.deepEqual(signed(words[0].slice(8)), [127, 60, -128, -60]);
});

test('specialization constants wrap, and are read with the sign of the opcode', async () => {
  const { words } = await check(program({
    input: [],
    annotations: 'OpDecorate %given SpecId 0',
    globals: `%given = OpSpecConstant %uint 1
      %hundred = OpConstant %uchar 100
      %byte = OpSpecConstantOp %uchar UConvert %given
      %sum = OpSpecConstantOp %uchar IAdd %byte %hundred
      %half = OpSpecConstantOp %uchar SDiv %byte %hundred
      %less = OpSpecConstantOp %bool SLessThan %byte %hundred`,
    code: `%sum_32 = OpUConvert %uint %sum
      %half_32 = OpUConvert %uint %half
      %flag = OpSelect %uint %less %u1 %u0`,
    results: ['%sum_32', '%half_32', '%flag'],
  }), { inDawn: true, constants: { 0: 156 } });
  assert.deepEqual(words[0].slice(4), [0, 255, 1]);
});

test("AMD's minimum of three reads with the sign of the instruction", async () => {
  const { text } = program({
    imports: 'OpExtension "SPV_AMD_shader_trinary_minmax"\n%amd = OpExtInstImport "SPV_AMD_shader_trinary_minmax"',
    input: [],
    code: `${[0, 1, 2].map((i) => `%x${i} = OpUConvert %uchar %in${i}`).join('\n')}
      ${['SMin3AMD', 'UMin3AMD'].map((name) => `%${name}_8 = OpExtInst %uchar %amd ${name} %x0 %x1 %x2\n%${name} = OpUConvert %uint %${name}_8`).join('\n')}`,
    results: ['%SMin3AMD', '%UMin3AMD'],
  });
  const { wgsl } = await translate(await assemble(text));
  const [words] = await runCompute({ wgsl, buffers: [{ binding: 0, init: [5, 200, 7, 0, 0, 0] }] });
  assert.deepEqual([...words.slice(4)], [200, 5]);
});
