// The tarball, installed into a project outside the checkout.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';

import { workspace } from '../cli/command.mjs';
import { compile } from '../exec/toolchain.mjs';
import { DIST, computeShader, pathOf, web } from './dist.mjs';

const project = workspace({
  'package.json': '{"type": "module"}',
  'shader.spv': readFileSync(await compile(pathOf('tools/playground/example.spvasm'))),
  'bad.spv': Buffer.from([1, 2, 3, 4, 0, 0, 0, 0]),
  'warns.spvasm': readFileSync(pathOf('test/cases/reports/storage-image-without-format.spvasm')),
  'wide.spvasm': computeShader({
    annotations: 'OpDecorate %wide SpecId 0',
    globals: '%ulong = OpTypeInt 64 0\n%wide = OpSpecConstant %ulong 0',
    body: '%low = OpUConvert %uint %wide\nOpStore %word %low',
  }),
  'wide.json': '\ufeff{ // "a comment"\r\n"$schema": "a//b", /* 1 */ "constants": {"0": 18446744073709551613}}',
  'twice.json': '{"strict": true, "strict": false}',
});
const spawn = (program, args, input) => spawnSync(program, args, { cwd: project.path('.'), input, encoding: 'utf8' });
const bin = (args, input) => spawn(project.path('node_modules/.bin/spv2wgsl'), args, input);
const visible = ({ status, stdout, stderr }) => ({ status, stdout, stderr });

before(() => {
  const { status, stderr } = spawn('npm', ['install', '--offline', '--no-audit', join(DIST, `spv2wgsl-${web.version}.tgz`)]);
  assert.equal(status, 0, stderr);
});

test('a program imports it and translates a shader', () => {
  const program = `import { readFileSync } from 'node:fs'; import { translate } from 'spv2wgsl';
    process.stdout.write(translate(readFileSync('shader.spv')).wgsl);`;
  const { stdout, stderr } = spawn(process.execPath, ['--input-type=module', '-e', program]);
  assert.match(stdout, /@fragment/, stderr);
  assert.equal(stdout, project.run(['shader.spv']).stdout);
});

test('the command prints what the native one does', () => {
  const runs = [['shader.spv'], ['-'], ['bad.spv'], ['warns.spvasm'], ['warns.spvasm', '--strict'], ['--version'],
    ['shader.spv', '--entry-point', 'absent'], ['wide.spvasm', '--options', 'wide.json']];
  const input = readFileSync(project.path('shader.spv'));
  for (const args of runs) assert.deepEqual(visible(bin(args, input)), visible(project.run(args, input)), args.join(' '));
});

test('the command writes what the native one does, and only on success', () => {
  assert.equal(bin(['shader.spv', '-o', 'a.wgsl', '--reflect', 'a.json']).status, 0);
  project.run(['shader.spv', '-o', 'b.wgsl', '--reflect', 'b.json']);
  assert.equal(bin(['bad.spv', '-o', 'a.wgsl']).status, 1);
  assert.equal(project.read('a.wgsl'), project.read('b.wgsl'));
  assert.equal(project.read('a.json'), project.read('b.json'));
});

test('wrong usage ends with 2 and one line that names the cause', () => {
  const runs = [[[], /one input/], [['absent.spv'], /absent\.spv/], [['shader.spv', '--flip'], /--flip/],
    [['shader.spv', '--options', 'twice.json'], /strict/], [['shader.spv', '-o', './shader.spv'], /already an input/]];
  for (const [args, cause] of runs) {
    const { status, stderr } = bin(args);
    assert.equal(status, 2);
    assert.match(stderr, /^spv2wgsl: error: .*\n$/);
    assert.match(stderr, cause);
  }
});

test('TypeScript accepts a right use and rejects wrong ones', () => {
  writeFileSync(project.path('use.ts'), `import { TranslationError, createShaders, translate, type Options } from 'spv2wgsl';
    declare const device: GPUDevice;
    const options: Options = { samplerRule: 'group', constants: { 0: 1n } };
    export const text: string = translate('', options).wgsl;
    export const layout: GPUPipelineLayout = createShaders(device, translate(new Uint32Array(), { flipY: true })).pipelineLayout;
    export const code = (error: unknown) => error instanceof TranslationError && error.diagnostics[0].code;
    // @ts-expect-error
    translate('', { samplerRule: 'beside' });
    // @ts-expect-error
    createShaders(device, translate('', { reflect: false }));`);
  const { status, stdout } = spawn(pathOf('test/web/node_modules/.bin/tsc'),
    ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts']);
  assert.equal(status, 0, stdout);
});

test('the types have every key and choice of the schemas', () => {
  const types = project.read('node_modules/spv2wgsl/spv2wgsl.d.ts');
  const fromWebGpu = new Set(['layoutEntry', 'viewDimension', 'texelFormat', 'sampler', 'addressMode', 'filter']);
  const missing = [];
  const visit = (schema) => {
    for (const key of Object.keys(schema.properties ?? {})) {
      if (!types.includes(` ${key}:`) && !types.includes(` ${key}?:`)) missing.push(key);
    }
    missing.push(...(schema.enum ?? []).filter((choice) => typeof choice === 'string' && !types.includes(`'${choice}'`)));
    for (const [key, child] of Object.entries(schema)) if (typeof child === 'object' && !fromWebGpu.has(key)) visit(child);
  };
  for (const name of ['options', 'reflection']) visit(JSON.parse(readFileSync(pathOf(`docs/${name}.schema.json`))));
  assert.deepEqual(missing, []);
});

test('it carries the licences of what it contains', () => {
  assert.ok(existsSync(project.path('node_modules/spv2wgsl/licenses/SPIRV-Tools.txt')));
});
