// The largest inputs that the default limits allow, on the stack of a small thread. Each gives WGSL
// that Dawn and naga accept, or a refusal that names what WGSL cannot hold.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

import { assemble, validate } from '../exec/index.mjs';
import { TRANSLATOR } from '../exec/toolchain.mjs';
import { SHAPES, shader } from './shapes.mjs';

const STACK_KILOBYTES = 256;

async function translateOnSmallStack(text, ...flags) {
  const command = [TRANSLATOR, ...flags, await assemble(text)];
  return spawnSync('sh', ['-c', `ulimit -s ${STACK_KILOBYTES} && exec "$@"`, 'sh', ...command], { encoding: 'utf8', maxBuffer: 1 << 28 });
}

const TRANSLATED = {
  ifs: 200, elseIfs: 200, gotos: 200, barrierInIfs: 200, loops: 58, switches: 39, conjunctions: 300, arrays: 32, structs: 32,
  sums: 10000, pointerCopies: 10000, specializations: 1000, vectorSpecializations: 1000, calls: 2000, parameters: 255,
  cases: 16383, members: 16383, functionArray: 65535, privateArray: 65535, workgroupArray: 65535, constructedArray: 40000,
  workgroupSize: 16384, privateGrid: 23170,
};

const REFUSED = {
  ifs: 201, conjunctions: 20000, calls: 10000, loops: 199, switches: 200, arrays: 33, functionArray: 65536, privateArray: 65536,
  workgroupArray: 1 << 28, workgroupSize: 16385, workgroupCube: 2001, privateGrid: 30000,
};

for (const [shape, size] of Object.entries(TRANSLATED)) {
  test(`${size} ${shape} translate`, async () => {
    const { status, signal, stdout, stderr } = await translateOnSmallStack(SHAPES[shape](size));
    assert.equal(signal ?? status, 0, stderr);
    await validate(stdout);
  });
}

for (const [shape, size] of Object.entries(REFUSED)) {
  test(`${size} ${shape} are refused`, async () => {
    const { status, signal, stderr } = await translateOnSmallStack(SHAPES[shape](size));
    assert.equal(signal ?? status, 1, stderr);
    assert.match(stderr, /\[limit\]/);
  });
}

const CYCLES = {
  array: '%T = OpTypeArray %T %u2\n%k = OpConstantNull %T',
  structure: '%S = OpTypeStruct %T\n%T = OpTypeStruct %S\n%k = OpConstantNull %T',
  matrix: '%T = OpTypeMatrix %T 2\n%k = OpConstantNull %T',
  constant: '%T = OpTypeArray %uint %u1\n%k = OpConstantComposite %T %k',
};

for (const [name, declarations] of Object.entries(CYCLES)) {
  test(`a cyclic ${name} is refused even without validation`, async () => {
    const text = shader({ declarations, body: '%copy = OpCopyObject %T %k' });
    const { status, signal, stderr } = await translateOnSmallStack(text, '--no-validate');
    assert.equal(signal ?? status, 1, stderr);
    assert.match(stderr, /\[invalid\]/);
  });
}
