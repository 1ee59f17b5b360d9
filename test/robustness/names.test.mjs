// Text from a module stays text in WGSL, in JSON and on a terminal.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assemble, runCompute, tryTranslate, validate } from '../exec/index.mjs';
import { shader } from './shapes.mjs';

const NAMES = [
  'x = 7u; var y', '*/ fn evil() {} /*', '// a\n@compute', 'a", "evil": "1', '\\', '\u2028\u2029\u0085', '\u202e', '\x1b[2J',
  '</script>', 'u32', 'select', '__x', '_', '9', 'é'.repeat(5000),
];
const quote = (text) => `"${text.replace(/["\\]/g, '\\$&')}"`;

function named(name, last = '') {
  const text = quote(name);
  const names = ['%main', '%data', '%Data', '%x', '%v', '%s'].map((id) => `OpName ${id} ${text}`).join('\n');
  return assemble(shader({
    annotations: `%file = OpString ${text}\nOpSource GLSL 450 %file ${text}\n${names}\nOpMemberName %Data 0 ${text}\nOpDecorate %s SpecId 0`,
    declarations: '%s = OpSpecConstant %uint 5\n%ptr = OpTypePointer Private %uint\n%v = OpVariable %ptr Private %u2',
    body: `OpLine %file 1 1\n%y = OpLoad %uint %v\n%p = OpIMul %uint %x %s\n%q = OpSelect %uint %c %p %y\nOpStore %slot %q\n${last}`,
  }).replace('"main"', () => text));
}

for (const name of NAMES) {
  test(`everything is called ${JSON.stringify(name.slice(0, 24))}`, async () => {
    const { wgsl, reflection, stderr } = await tryTranslate(await named(name));
    assert.ok(wgsl, stderr);
    await validate(wgsl);
    assert.doesNotMatch(wgsl, /[^\n -~]|\/[/*]|"/);
    assert.ok(JSON.stringify(reflection).includes(JSON.stringify(name)));
    const [words] = await runCompute({ wgsl, buffers: [{ binding: 0, init: [1] }] });
    assert.equal(words[0], 5);

    const refusal = await tryTranslate(await named(name, '%bad = OpIAdd %bool %x %x'));
    assert.equal(refusal.status, 1);
    assert.ok(!refusal.stderr.includes('\x1b'));
  });
}
