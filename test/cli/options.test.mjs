// The flags, the options file, its schema and the manual must offer the same.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import Ajv from 'ajv';

import { compileGlsl } from '../exec/index.mjs';
import { compileOpenCl } from '../producers/opencl.mjs';
import { emptyShader, workspace } from './command.mjs';

const doc = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8');
const schema = JSON.parse(doc('options.schema.json'));
const fitsSchema = new Ajv({ allowUnionTypes: true }).compile(schema);

const VERTEX = `#version 450
#extension GL_ARB_shader_draw_parameters : require
layout(constant_id = 7) const float scale = 1.0;
layout(set = 0, binding = 1) uniform sampler2D heights;
layout(set = 0, binding = 2) uniform Unused { vec4 v; } unused;
layout(push_constant) uniform Push { vec4 offset; } push;
layout(location = 0) out vec2 uv;
void main() {
  uv = vec2(gl_DrawIDARB) * scale;
  gl_Position = textureLod(heights, uv, 0) + push.offset;
  gl_PointSize = 4.0;
}`;
const COMPUTE = `#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(set = 1, binding = 2) uniform writeonly image2D image;
void main() { imageStore(image, ivec2(0), vec4(subgroupAdd(1.0))); }`;
const FRAGMENT = `#version 450
layout(binding = 0) uniform usampler2D indices;
layout(binding = 1) uniform samplerBuffer texels;
layout(location = 0) out vec4 color;
void main() { color = vec4(texture(indices, gl_SamplePosition)) * textureSize(texels); }`;
const KERNEL = 'kernel void k(global uint* p) { *p = get_work_dim(); }';

const slot = (group, binding) => ({ group, binding });
const from = (set, binding) => ({ set, binding });
// Shader, flags, and the options file that says the same.
const ROWS = [
  ['vertex', '--entry-point other', { entryPoint: 'other' }],
  ['vertex', '--strict', { strict: true }],
  ['invalid', '--no-validate', { validate: false }],
  ['vertex', '--sampler-rule after-texture', { samplerRule: 'after-texture' }],
  ['vertex', '--sampler-offset 16', { samplerOffset: 16 }],
  ['vertex', '--sampler-group-offset 2 --sampler-rule group', { samplerRule: 'group', samplerGroupOffset: 2 }],
  ['vertex', '--bind 0:1=2:3 --bind-sampler 0:1=2:4', { resources: [{ from: from(0, 1), to: slot(2, 3), samplerTo: slot(2, 4) }] }],
  ['compute', '--image-format 1:2=rg32float', { resources: [{ from: from(1, 2), format: 'rg32float' }] }],
  ['compute', '--storage-format r32float', { storageFormat: 'r32float' }],
  ['vertex', '--keep-unused-resources', { keepUnusedResources: true }],
  ['vertex', '--push-constants storage', { pushConstants: 'storage' }],
  ['vertex', '--push-constant-slot 3:1', { pushConstantSlot: slot(3, 1) }],
  ['vertex', '--draw-parameter-slot 3:2', { drawParameterSlot: slot(3, 2) }],
  ['vertex', '--constant 7=2.5', { constants: { 7: 2.5 } }],
  ['vertex', '--flip-y', { flipY: true }],
  ['vertex', '--pad-varyings', { padVaryings: true }],
  ['vertex', '--interpolation 0=linear,centroid', { interpolation: { 0: 'linear, centroid' } }],
  ['compute', '--disable-extension subgroups --enable-extension f16', { extensions: { subgroups: false, f16: true } }],
  ['vertex', '--limit id_bound=5', { limits: { id_bound: 5 } }],
  ['kernel', '--allow work-dim', { allow: ['work-dim'] }],
  ['kernel', '--work-dimensions 2', { workDimensions: 2 }],
  ['fragment', '--sample-count 4', { sampleCount: 4 }],
  ['fragment', '--sampler addressModeU=repeat,lodMaxClamp=2', { sampler: { addressModeU: 'repeat', lodMaxClamp: 2 } }],
  ['fragment', '--sampler 0:0=addressModeU=repeat', { resources: [{ from: from(0, 0), sampler: { addressModeU: 'repeat' } }] }],
  ['fragment', '--length 0:1=100', { resources: [{ from: from(0, 1), length: 100 }] }],
];

const shaders = {
  vertex: readFileSync(await compileGlsl(VERTEX, 'vert')),
  compute: readFileSync(await compileGlsl(COMPUTE)),
  fragment: readFileSync(await compileGlsl(FRAGMENT, 'frag')),
  kernel: readFileSync(await compileOpenCl(KERNEL, { target: 'spir', level: '-O2' })),
  invalid: emptyShader().replace('%signature =', '%twice = OpTypeVoid\n%signature ='),
};
const outcome = ({ status, stdout, stderr }) => ({ status, stdout, stderr });

for (const [shader, flags, options] of ROWS) {
  test(`${flags} has an effect, and the file has the same`, () => {
    assert.ok(fitsSchema(options), JSON.stringify(fitsSchema.errors));
    const { run } = workspace({ ...shaders, 'options.json': JSON.stringify(options) });
    const byFlags = outcome(run([...flags.split(' '), shader]));
    assert.notEqual(byFlags.status, 2, byFlags.stderr);
    assert.notDeepEqual(byFlags, outcome(run([shader])));
    assert.deepEqual(outcome(run(['--options', 'options.json', shader])), byFlags);
  });
}

test('the schema has the keys and choices that the parser has', () => {
  const listed = (options, pattern) => {
    assert.ok(!fitsSchema(options));
    const { stderr } = workspace({ 'o.json': JSON.stringify(options) }).run(['--options', 'o.json', '-']);
    return pattern.exec(stderr)[1].match(/"[^"]+"|[$\w]+/g).map((word) => word.replaceAll('"', ''));
  };
  const keys = (options) => listed(options, /the keys here are (.*) \[/);
  const choices = (options) => listed(options, /expected one of (.*), but got/);
  const { properties, definitions } = schema;
  assert.deepEqual(keys({ x: 0 }).sort(), Object.keys(properties).sort());
  assert.deepEqual(keys({ limits: { x: 0 } }), Object.keys(properties.limits.properties));
  assert.deepEqual(keys({ extensions: { x: 0 } }), Object.keys(properties.extensions.properties));
  assert.deepEqual(keys({ resources: [{ x: 0 }] }), Object.keys(properties.resources.items.properties));
  assert.deepEqual(choices({ samplerRule: 'x' }), properties.samplerRule.enum);
  assert.deepEqual(choices({ pushConstants: 'x' }), properties.pushConstants.enum);
  assert.deepEqual(choices({ storageFormat: 'x' }).sort(), definitions.texelFormat.enum.toSorted());
});

test('every key has a flag, and the manual names every key and flag', () => {
  const tried = new Set(['$schema', 'version', 'reflect', ...ROWS.flatMap((row) => Object.keys(row[2]))]);
  assert.deepEqual([...tried].sort(), Object.keys(schema.properties).sort());

  const manual = doc('options.md') + doc('command-line.md');
  const flags = workspace().run(['--help']).stdout.replaceAll('[no-]', '').match(/--[a-z-]+/g);
  const names = [...flags, ...tried, ...Object.keys(schema.properties.limits.properties)];
  assert.deepEqual(names.filter((name) => !manual.includes(name)), []);
});

test('flags override files, and a later file an earlier one', () => {
  const { run } = workspace({ ...shaders, 'on.json': '\ufeff{\r\n"flipY": true\r\n}\r\n', 'off.json': '{"flipY": false}' });
  const [plain, flipped] = [run(['vertex']).stdout, run(['vertex', '--flip-y']).stdout];
  assert.equal(run(['--options', 'off.json', '--options', 'on.json', 'vertex']).stdout, flipped);
  assert.equal(run(['--no-flip-y', '--options', 'on.json', 'vertex']).stdout, plain);
});

test('a wrong option exits 2 and names the flag or the file and key', () => {
  const { run } = workspace({ ...shaders, 'typo.json': '{"flipy": true}' });
  for (const [flags, cause] of [
    ['--options typo.json', /^typo\.json: error: flipy: unknown key/],
    ['--options missing.json', /cannot read missing\.json/],
    ['--sampler-rule next --strict', /--sampler-rule next: .*"after-texture"/],
    ['--sampler-offset -1', /--sampler-offset/],
    ['--bind 0:1', /--bind 0:1: expected S:B=G:B/],
    ['--bind 0:1=1:1 --bind 0:2=1:1', /--bind 0:2=1:1: .*both go to group 1, binding 1/],
    ['--constant 7=1 --constant 7=2', /--constant 7=2: another flag/],
    ['--disable-extension f17', /f17: unknown key/],
  ]) {
    const { status, stderr } = run([...flags.split(' '), 'vertex']);
    assert.equal(status, 2, flags);
    assert.match(stderr, cause);
  }
});
