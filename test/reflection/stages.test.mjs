// One layout for entry points that were translated together or apart: by the manual's code, and by createShaders.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { createShaders } from '../../tools/npm/src/shaders.js';
import { checked, openChecker } from '../exec/dawn/device.mjs';
import { createLayout } from '../exec/dawn/pipelines.mjs';
import { translate } from '../exec/index.mjs';
import { compileOpenCl } from '../producers/opencl.mjs';
import { compileStage, glsl, repeat } from './shaders.mjs';

const device = await openChecker([]);
after(() => device.destroy());

const LAYOUTS = [
  (...translations) => createLayout(device,
    translations.flatMap(({ reflection }) => reflection.entryPoints.map((entry) => ({ reflection, entry })))),
  (...translations) => createShaders(device, ...translations).pipelineLayout,
];
const moduleOf = ({ wgsl }) => device.createShaderModule({ code: wgsl });
const vertex = (declarations, value, options) => glsl('vert', `${declarations} void main() { gl_Position = vec4(${value}); }`, options);
const fragment = (declarations, value, options) =>
  glsl('frag', `${declarations} layout(location = 0) out vec4 c; void main() { c = vec4(${value}); }`, options);

async function link(first, second) {
  for (const layoutOf of LAYOUTS) {
    for (const order of [[first, second], [second, first]]) {
      await checked(device, () => device.createRenderPipeline({
        layout: layoutOf(...order),
        vertex: { module: moduleOf(first) },
        fragment: { module: moduleOf(second), targets: [{ format: 'rgba8unorm' }] },
      }));
    }
  }
}

const IMAGE = 'layout(binding = 0) uniform sampler2D t;';
const SHADOW = `layout(binding = 0) uniform texture2D shadow; layout(binding = 1) uniform sampler plain;
  layout(binding = 2) uniform sampler comparing; layout(binding = 3) uniform texture2D albedo;`;
const COMPARED = 'texture(sampler2DShadow(shadow, comparing), vec3(0))';
const sample = (texture, sampler) => `textureLod(sampler2D(${texture}, ${sampler}), vec2(0), 0)`;

for (const [name, stages] of Object.entries({
  'a buffer of two sizes': () => [vertex('layout(binding = 0) uniform A { vec4 a; };', 'a'),
    fragment('layout(binding = 0) uniform B { vec4 a, b; };', 'b')],
  'an image that is fetched and filtered': () => [vertex(IMAGE, 'texelFetch(t, ivec2(0), 0)'), fragment(IMAGE, 'texture(t, vec2(0))')],
  'a sampler for colour and for depth': () => [vertex(SHADOW, sample('albedo', 'plain')),
    fragment(SHADOW, `${sample('shadow', 'plain')} * ${COMPARED}`)],
  'immediates of two sizes': () => [vertex('layout(push_constant) uniform P { vec4 a; };', 'a', { pushConstants: 'immediate' }),
    fragment('layout(push_constant) uniform P { vec4 a; float b; };', 'b', { pushConstants: 'immediate' })],
})) {
  test(`merged: ${name}`, async () => link(...await Promise.all(stages())));
}

async function share(...translations) {
  for (const layoutOf of LAYOUTS) {
    await checked(device, () => {
      const layout = layoutOf(...translations);
      for (const translation of translations) {
        for (const { name } of translation.reflection.entryPoints) {
          device.createComputePipeline({ layout, compute: { module: moduleOf(translation), entryPoint: name } });
        }
      }
    });
  }
}

test('merged: an image that is written, and also read', async () => {
  const store = (value) => glsl('comp', `layout(binding = 0, r32f) uniform image2D t; void main() { imageStore(t, ivec2(0), ${value}); }`);
  await share(await store('vec4(1)'), await store('imageLoad(t, ivec2(1))'));
});

test('merged: the arguments of two kernels', async () => {
  const translation = await translate(await compileOpenCl(`kernel void a(global int* p) { *p = 1; }
    kernel void b(global int* p, int v) { *p = v; }`, { target: 'spir64', level: '-O2' }));
  await share(translation);
  const { entryPoints, resources } = translation.reflection;
  assert.deepEqual(entryPoints.map((entry) => resources[entry.resources[1]].members.map(({ name }) => name)), [['p'], ['p', 'v']]);
});

const SAMPLER = 'layout(binding = 9) uniform sampler s;';
for (const [name, [message, binding, first, second]] of Object.entries({
  'an element and a declared texture': [
    /lone \(set 0, binding 101\) and list\[1\] \(set 0, binding 0, element 1\) are different resources, .* group 0, binding 101/, 101,
    [`layout(binding = 101) uniform texture2D lone; ${SAMPLER}`, sample('lone', 's')],
    [`layout(binding = 0) uniform texture2D list[2]; ${SAMPLER}`, sample('list[1]', 's')]],
  'a buffer and the push constants': [/u \(set 0, binding 999\) and p \(the push constants\) are different/, 999,
    ['layout(binding = 999) uniform U { vec4 a; } u;', 'u.a'], ['layout(push_constant) uniform P { vec4 a; } p;', 'p.a']],
  'depth and colour': [/shadow \(texture_2d<f32>\) and shadow \(texture_depth_2d\) need different layouts/, 0,
    [SHADOW, sample('shadow', 'plain')], [SHADOW, COMPARED]],
  'a buffer that is read and written': [/B \(read-only-storage buffer\) and B \(storage buffer\) need different layouts/, 0,
    ['layout(binding = 0) readonly buffer B { uint n; };', 'n'], ['layout(binding = 0) buffer B { uint n; };', 'atomicAdd(n, 1)']],
})) {
  test(`not merged until one is moved: ${name}`, async () => {
    const stages = [await vertex(...first), await fragment(...second)];
    assert.throws(() => LAYOUTS[0](...stages), /cannot share/);
    assert.throws(() => LAYOUTS[1](...stages), message);
    await link(await vertex(...first, { resources: [{ from: { set: 0, binding }, to: { group: 1, binding: 0 } }] }), stages[1]);
  });
}

const slots = ({ reflection }) => reflection.resources.map(({ name, binding }) => `${name} ${binding}`);
const warnings = ({ reflection }) => reflection.warnings.map(({ code }) => code);

test('an element past 15 leaves the next array\'s slots, unless no other stage can have them', async () => {
  const long = `layout(binding = 0) uniform texture2D a[18]; ${SAMPLER}`;
  const stages = [await vertex(`layout(binding = 1) uniform texture2D b[2]; ${SAMPLER}`, sample('b[1]', 's')),
    await fragment(long, `${sample('a[17]', 's')} + ${sample('a[15]', 's')}`)];
  assert.deepEqual(stages.map(slots), [['s 9', 'b_1 117'], ['s 9', 'a_15 115', 'a_17 997']]);
  assert.deepEqual(stages.map(warnings), [[], ['binding-moved']]);
  await link(...stages);
  const compute = await glsl('comp', `${long} layout(binding = 8) buffer B { vec4 o; }; void main() { o = ${sample('a[17]', 's')}; }`);
  assert.deepEqual([slots(compute), warnings(compute)], [['b 8', 's 9', 'a_17 117'], []]);
});

test('the two stages move resources to different slots, and the hint ends the warning', async () => {
  const far = (name, binding) => [`layout(binding = ${binding}) uniform texture2D ${name}[3]; ${SAMPLER}`, sample(`${name}[1]`, 's')];
  const stages = [await vertex(...far('heights', 200)), await fragment(...far('layers', 202))];
  assert.deepEqual(stages.map(slots), [['s 9', 'heights_1 499'], ['s 9', 'layers_1 997']]);
  assert.deepEqual(stages.map(warnings), [['binding-moved'], ['binding-moved']]);
  await link(...stages);
  assert.match(stages[0].stderr, /--bind 0:200=G:B/);
  const bound = await vertex(...far('heights', 200), { strict: true, resources: [{ from: { set: 0, binding: 200 }, to: { group: 0, binding: 20 } }] });
  assert.deepEqual(slots(bound), ['s 9', 'heights_1 21']);
});

test('neither stage keeps an element where the other moves its resources', async () => {
  const element = (name, binding, i) => [`layout(binding = ${binding}) uniform texture2D ${name}[18];`, sample(`${name}[${i}]`, 's')];
  const both = (...parts) => [SAMPLER + parts.map(([declaration]) => declaration).join(''), parts.map(([, value]) => value).join('+')];
  // Their usual slots are 997 and 499.
  const stages = [await vertex(...both(element('a', 0, 17), element('b', 56, 1))),
    await fragment(...both(element('e', 1, 17), element('d', 24, 15)))];
  assert.deepEqual(stages.map(slots), [['s 9', 'b_1 498', 'a_17 499'], ['s 9', 'd_15 996', 'e_17 997']]);
  await link(...stages);
});

test('no slot goes to different resources, whichever elements and views each stage uses', async () => {
  const used = [0, 1, 2, 3, 15, 16, 17, 18, 19, 33];
  const declarations = `${repeat(3, (n) => `layout(binding = ${n}) uniform sampler2D t${n}[34];`)}
    ${repeat(4, (n) => `layout(binding = ${n + 3}) uniform sampler s${n}[34];`)} layout(binding = 25) uniform sampler high[3];
    layout(binding = 7) uniform texture2D colour; layout(binding = 8) uniform texture2D depth;`;
  const value = `vec4(0) ${used.map((i) => `${repeat(3, (n) => `+ textureLod(t${n}[${i}], vec2(0), 0)`)}
    ${repeat(4, (n) => `+ ${sample('colour', `s${n}[${i}]`)}`)} + textureLod(sampler2DShadow(depth, s0[${i}]), vec3(0), 0)`).join('')}
    + ${sample('colour', 'high[1]')}`;
  // Each stage gets every other term, so that neither sees the clashes.
  const terms = value.split(/\s\+ /).slice(1);
  for (const phase of [0, 1]) {
    const half = (parity) => terms.filter((term, i) => (term.includes('s0[') ? phase : i % 2) === parity).join(' + ');
    const owners = new Map();
    for (const { reflection } of [await vertex(declarations, half(0)), await fragment(declarations, half(1))]) {
      for (const { name, binding } of reflection.resources) {
        assert.equal(owners.get(binding) ?? name, name, `binding ${binding}`);
        owners.set(binding, name);
      }
    }
    assert.ok(owners.size > 100);
  }
});

test('a sampler that is never used takes no slot and gives no warning', async () => {
  const module = await compileStage('frag', `layout(binding = 600) uniform sampler2D t; layout(location = 0) out vec4 c;
    void main() { c = texelFetch(t, ivec2(0), 0); }`);
  assert.deepEqual(slots(await translate(module, { options: { strict: true } })), ['t 600']);
});
