// The flags that name a constant or a resource.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { compileGlsl, runCompute, translate, tryTranslate } from '../exec/index.mjs';
import { compileOpenCl } from '../producers/opencl.mjs';
import { emptyShader, workspace } from './command.mjs';

const module = readFileSync(await compileGlsl(`#version 460
  layout(constant_id = 1) const uint ROWS = 1;
  layout(constant_id = 7) const uint COLUMNS = 1;
  layout(binding = 0) buffer Data { uint words[]; };
  layout(binding = 2) uniform sampler2D albedo;
  layout(binding = 4, rgba8) uniform image2D named;
  layout(set = 1, binding = 4) writeonly uniform image2D nameless;
  layout(binding = 8) uniform texture2D image;
  layout(binding = 8) uniform sampler beside;
  void main() { words[0] = ROWS * COLUMNS; }`));
const files = { 'in/a.spvasm': emptyShader(), 'in/b.spv': module };

test('a flag that matches nothing is reported, with the nearest', () => {
  const { run } = workspace(files);
  for (const [flag, value, nearest] of [
    ['--constant', 'ROWZ=4', 'ROWS (id 1)'], ['--constant', 'columns=4', 'COLUMNS (id 7)'], ['--constant', '6=4', 'COLUMNS (id 7)'],
    ['--bind', '1:5=0:1', 'nameless at 1:4'], ['--bind-sampler', '0:0=0:1', 'albedo at 0:2'],
    ['--image-format', '0:4=r32float', 'nameless at 1:4'], ['--sampler', '0:3=magFilter=linear', 'albedo at 0:2'],
    ['--length', '0:2=5', 'Data at 0:0'],
  ]) {
    const { status, stdout, stderr } = run(['in/b.spv', flag, value]);
    assert.ok(status === 0 && stdout.includes('fn main'), stderr);
    assert.ok(stderr.startsWith(`in/b.spv: warning: ${flag} ${value} has no effect`), stderr);
    assert.ok(stderr.endsWith(`[unmatched-flag]\n  hint: the nearest is ${nearest}\n`), stderr);
  }
});

test('a match in any input is enough, and an options file is not reported', () => {
  const { run } = workspace({ ...files, 'shared.json': '{"constants": {"OTHER": 1}, "resources": [{"from": {"set": 3, "binding": 3}, "length": 1}]}' });
  const flags = ['--strict', '--options', 'shared.json', '--constant', 'ROWS=2', '--constant', '7=2', '--bind', '0:4=2:0',
    '--bind-sampler', '0:2=2:1', '--bind-sampler', '0:8=2:2', '--image-format', '1:4=r32float', '--length', '0:0=3',
    '--sampler', '0:2=magFilter=linear', '--sampler', 'minFilter=linear'];
  assert.equal(run(['in', '--out-dir', 'out', ...flags]).stderr, 'translated 2 of 2\n');
  const { status, stderr } = run(['-', ...flags], module);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
});

test('the constants that a kernel is given can be named', async () => {
  const kernel = await compileOpenCl('kernel void k(global int* p) { *p = 1; }', { target: 'spir', level: '-O2' });
  const { stderr } = await translate(kernel, { flags: ['--constant', 'workgroup_size_x=8', '--bind', '0:1=1:0'] });
  assert.equal(stderr, '');
});

test('in JSON it is on the input\'s line, or on one for the batch; --strict writes nothing', () => {
  const { run, list } = workspace(files);
  const lines = (...args) => run([...args, '--constant', 'ROWZ=4', '--diagnostics', 'json']).stderr.trim().split('\n')
    .map((line) => JSON.parse(line))
    .map(({ input, status, diagnostics }) => [input, status, ...diagnostics.map(({ severity, code }) => `${severity} ${code}`)]);
  assert.deepEqual(lines('in/b.spv', '--strict', '-o', 'b.wgsl'), [['in/b.spv', 1, 'error unmatched-flag']]);
  assert.deepEqual(lines('in', '--out-dir', 'out', '--strict'), [['spv2wgsl', 1, 'error unmatched-flag']]);
  assert.deepEqual(list(), Object.keys(files));
  assert.deepEqual(lines('in/b.spv'), [['in/b.spv', 0, 'warning unmatched-flag']]);
  assert.deepEqual(lines('in', '--out-dir', 'out'), [['spv2wgsl', 0, 'warning unmatched-flag'], ['in/a.spvasm', 0], ['in/b.spv', 0]]);
});

test('a constant may be hexadecimal, in a flag or a file', async () => {
  const shader = await compileGlsl(`#version 460
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(constant_id = 0) const uint U = 0; layout(constant_id = 1) const int I = 0; layout(constant_id = 2) const int N = 0;
    layout(constant_id = 3) const uint64_t W = 0; layout(constant_id = 4) const bool B = false;
    layout(constant_id = 5) const float BITS = 0; layout(constant_id = 6) const float SHORT = 0;
    layout(constant_id = 7) const float C = 0; layout(constant_id = 8) const float16_t H = 0.0hf;
    layout(binding = 0) buffer Out { uint u; int i, n; bool b; uint64_t w; float f[4]; };
    void main() { u = U; i = I; n = N; b = B; w = W; f = float[](BITS, SHORT, C, float(H)); }`);
  const constants = { U: '0XDEADbeef', I: '0xffffffff', N: '-0x10', W: '0xfedcba9876543210', B: '0x1',
    BITS: '0x3f800000', SHORT: '0x10', C: '0x1.8p1', H: '0xc000' };
  const { wgsl } = await translate(shader, { flags: Object.entries(constants).flatMap(([key, value]) => ['--constant', `${key}=${value}`]) });
  assert.equal((await translate(shader, { options: { constants } })).wgsl, wgsl);
  const [words] = await runCompute({ wgsl, buffers: [{ binding: 0, init: Array(10).fill(0) }] });
  assert.deepEqual([...words.slice(0, 6)], [0xdeadbeef, 0xffffffff, -16 >>> 0, 1, 0x76543210, 0xfedcba98]);
  assert.deepEqual([...new Float32Array(words.buffer, 24)], [1, 16, 3, -2]);
  for (const wrong of ['U=0x100000000', 'I=-0x80000001', 'U=0x', 'U=0xg', 'U=ff', 'B=0x2']) {
    assert.match((await tryTranslate(shader, { flags: ['--constant', wrong] })).stderr, /is not a value of the type/, wrong);
  }
});
