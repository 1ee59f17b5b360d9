// Reduced findings of the fuzzers. Each file is valid, and must give WGSL that Dawn and naga accept.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { assemble, compile, compileGlsl, filesUnder, runCompute, translate, tryTranslate, validate } from '../exec/index.mjs';
import { shader } from './shapes.mjs';

const folder = fileURLToPath(new URL('regressions', import.meta.url));
for (const path of filesUnder(folder, /\.(spvasm|frag)$/)) {
  test(basename(path), async () => validate((await translate(await compile(path))).wgsl));
}

test('a copy into an input, which the validator misses, is refused', async () => {
  const module = await assemble(shader({
    annotations: 'OpDecorate %index BuiltIn LocalInvocationIndex',
    declarations: '%ptr_input = OpTypePointer Input %uint\n%index = OpVariable %ptr_input Input',
    body: 'OpCopyMemory %index %slot',
  }).replace('"main"', '"main" %index'));
  const { status, stderr } = await tryTranslate(module);
  assert.equal(status, 1);
  assert.match(stderr, /\[invalid\]/);
});

test('a choice between specialized structures follows its override', async () => {
  const { wgsl } = await translate(await compile(join(folder, 'specialized-composites.spvasm')));
  for (const flag of [0, 1]) {
    const [words] = await runCompute({ wgsl, buffers: [{ binding: 0, init: [7] }], constants: { 0: flag } });
    assert.equal(words[0], flag);
  }
});

test('a subgroup operation in a vertex shader is refused by name', async () => {
  const { status, stderr } = await tryTranslate(await compileGlsl(`#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
void main() { gl_Position = vec4(subgroupAdd(float(gl_VertexIndex))); }`, 'vert'));
  assert.equal(status, 1);
  assert.match(stderr, /a subgroup operation in a vertex shader/);
});

test('a ballot of 64-bit words, which the validator misses, is refused', async () => {
  const module = await assemble(shader({
    declarations: `%ulong = OpTypeInt 64 0\n%wide = OpTypeVector %ulong 4\n%ballot = OpConstantNull %wide
%subgroup = OpConstant %uint 3`,
    body: '%count = OpGroupNonUniformBallotBitCount %uint %subgroup Reduce %ballot\nOpStore %slot %count',
  }).replace('OpCapability Shader', '$&\nOpCapability Int64\nOpCapability GroupNonUniformBallot'));
  const { status, stderr } = await tryTranslate(module);
  assert.equal(status, 1);
  assert.match(stderr, /OpGroupNonUniformBallotBitCount do not fit it \[invalid\]/);
});

test('a pointer advanced by no integer, which the validator misses, is refused', async () => {
  const advance = async (element) => tryTranslate(await assemble(shader({
    annotations: `OpDecorate %words ArrayStride 4\nOpDecorate %ptr_word ArrayStride 4\nOpDecorate %List Block
OpMemberDecorate %List 0 Offset 0\nOpDecorate %list DescriptorSet 0\nOpDecorate %list Binding 1`,
    declarations: `%words = OpTypeRuntimeArray %uint\n%List = OpTypeStruct %words
%ptr_List = OpTypePointer StorageBuffer %List\n%list = OpVariable %ptr_List StorageBuffer`,
    body: `%first = OpAccessChain %ptr_word %list %u0 %u0
%next = OpPtrAccessChain %ptr_word %first ${element}\nOpStore %next %x`,
  }).replace('OpCapability Shader', '$&\nOpCapability VariablePointersStorageBuffer')));
  assert.equal((await advance('%x')).status, 0);
  for (const element of ['%slot', '%c']) {
    const { status, stderr } = await advance(element);
    assert.equal(status, 1);
    assert.match(stderr, /\[invalid\]/);
  }
});

test('a clip distance is kept if a specialization constant initializes it', async () => {
  const { wgsl } = await translate(await compile(join(folder, 'specialized-clip-distance.spvasm')));
  assert.match(wgsl, /@builtin\(clip_distances\)/);
});

test('a cull distance that is only initialized is refused if it may be negative', async () => {
  const text = readFileSync(join(folder, 'specialized-clip-distance.spvasm'), 'utf8').replaceAll('ClipDistance', 'CullDistance');
  const fixed = text.replace('OpDecorate %s SpecId 0', '').replaceAll('OpSpecConstant', 'OpConstant');
  for (const [module, expected] of [[text.replace('%f -1', '%f 7'), 1], [fixed, 1], [fixed.replace('%f -1', '%f 7'), 0]]) {
    const { status, stderr } = await tryTranslate(await assemble(module));
    assert.equal(status, expected, stderr);
    assert.equal(stderr.includes('CullDistance'), expected === 1);
  }
});

test('a workgroup size that no override can hold is refused', async () => {
  const text = shader({
    annotations: 'OpDecorate %given SpecId 0',
    declarations: `%given = OpSpecConstant %uint 4
      %pair_type = OpTypeVector %uint 2
      %pair = OpSpecConstantComposite %pair_type %given %given
      %sum = OpSpecConstantOp %pair_type IAdd %pair %pair
      %size = OpSpecConstantOp %uint CompositeExtract %sum 0`,
  }).replace(/OpExecutionMode .*/, 'OpExecutionModeId %main LocalSizeId %size %given %given');
  const { status, stderr } = await tryTranslate(await assemble(text));
  assert.equal(status, 1);
  assert.match(stderr, /workgroup size computed from vector/);
});
