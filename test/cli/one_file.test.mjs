import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';

import { assemble } from '../exec/index.mjs';
import { emptyShader, workspace } from './command.mjs';

const text = emptyShader();

test('every form of a module gives the same WGSL, on standard output alone', async () => {
  const binary = readFileSync(await assemble(text));
  const forms = {
    'a.spv': binary,
    'big-endian.spv': Buffer.from(binary).swap32(),
    'a.spvasm': text,
    'notepad.spvasm': `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'sch ädel.txt': text,
  };
  const { run } = workspace(forms);
  const wgsl = run(['a.spv']).stdout;
  assert.match(wgsl, /@compute[^]*fn main\(/);
  for (const [name, contents] of Object.entries(forms)) {
    for (const { status, stdout, stderr } of [run([name]), run(['-'], contents)]) {
      assert.deepEqual({ status, stdout, stderr }, { status: 0, stdout: wgsl, stderr: '' }, name);
    }
  }
});

test('-o and --reflect write files, and - is standard output', () => {
  const { run, read, list } = workspace({ 'a.spvasm': text });
  assert.equal(run(['a.spvasm', '-o', 'a.wgsl', '--reflect', 'a.json']).stdout, '');
  assert.deepEqual(list(), ['a.json', 'a.spvasm', 'a.wgsl']);
  assert.equal(read('a.wgsl'), run(['a.spvasm', '-o', '-']).stdout);
  assert.equal(JSON.parse(read('a.json')).entryPoints[0].stage, 'compute');
  assert.equal(run(['a.spvasm', '-o', '/dev/null', '--reflect', '-']).stdout, read('a.json'));
});

test('a failed run leaves the old output as it was', () => {
  const { run, read, list } = workspace({ 'a.spvasm': text, 'bad.spv': 'junk', 'out.wgsl': 'old' });
  assert.equal(run(['bad.spv', '-o', 'out.wgsl']).status, 1);
  assert.equal(run(['a.spvasm', '-o', 'out.wgsl', '--reflect', 'missing/a.json']).status, 2);
  assert.equal(run(['a.spvasm', '-o', 'out.wgsl', '--reflect', '/dev/full']).status, 2);
  assert.equal(read('out.wgsl'), 'old');
  assert.deepEqual(list(), ['a.spvasm', 'bad.spv', 'out.wgsl']);
});

test('replacing a file keeps a link to it and its mode', () => {
  const { run, read, path } = workspace({ 'a.spvasm': text, 'real.wgsl': 'old' });
  chmodSync(path('real.wgsl'), 0o640);
  symlinkSync('real.wgsl', path('link.wgsl'));
  assert.equal(run(['a.spvasm', '-o', 'link.wgsl']).status, 0);
  assert.match(read('real.wgsl'), /@compute/);
  assert.ok(lstatSync(path('link.wgsl')).isSymbolicLink());
  assert.equal(statSync(path('real.wgsl')).mode & 0o777, 0o640);
});

test('what cannot be translated exits 1 and names the cause', () => {
  const { run } = workspace({
    'a.spvasm': text,
    'empty.spv': '',
    'a.frag': '#version 450\nvoid main() {}\n',
    'a.wgsl': '@compute @workgroup_size(1) fn main() {}\n',
  });
  for (const [args, cause] of [
    [['empty.spv'], /^empty\.spv: error: .*empty/],
    [['a.frag'], /^a\.frag: error: .*GLSL/],
    [['a.wgsl'], /^a\.wgsl: error: .*WGSL/],
    [['a.spvasm', '--entry-point', 'other'], /other/],
    [['a.spvasm', '--limit', 'module_bytes=10'], /module_bytes/],
    [['/dev/zero'], /module_bytes/],
  ]) {
    const { status, stdout, stderr } = run(args);
    assert.deepEqual({ status, stdout }, { status: 1, stdout: '' }, stderr);
    assert.match(stderr, cause);
  }
});

test('wrong usage and I/O errors exit 2 and name the cause', () => {
  const { run, read } = workspace({ 'a.spvasm': text, 'b.spvasm': text });
  for (const [args, cause] of [
    [[], /INPUT is required/],
    [['a.spvasm', '--bogus'], /--bogus/],
    [['a.spvasm', '--strict=maybe'], /strict/],
    [['a.spvasm', '--quiet=maybe'], /quiet/],
    [['a.spvasm', '--dump-cfg=png'], /png/],
    [['a.spvasm', '--dump-cfg', '--reflect', 'r.json'], /excludes/],
    [['a.spvasm', 'b.spvasm'], /--out-dir/],
    [['.'], /--out-dir/],
    [['missing.spv'], /cannot read missing\.spv: No such file/],
    [['a.spvasm', '-o', '.'], /cannot write \.: Is a directory/],
    [['a.spvasm', '-o', './a.spvasm'], /both an input and the output/],
    [['a.spvasm', '--reflect', '-'], /standard output would be both/],
  ]) {
    const { status, stdout, stderr } = run(args);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' }, stderr);
    assert.match(stderr, cause);
  }
  assert.equal(read('a.spvasm'), text);
});

test('--diagnostics json reports refusals, I/O and usage in one shape', () => {
  const { run } = workspace({ 'a.spvasm': text, 'bad.spv': Buffer.from([0xff, 0x1b, 0x22]) });
  for (const [args, expected] of [[['a.spvasm'], 0], [['bad.spv'], 1], [['missing.spv'], 2], [['a.spvasm', '--bogus'], 2]]) {
    const { status, stderr } = run(['--diagnostics', 'json', ...args]);
    const report = JSON.parse(stderr);
    assert.deepEqual([status, report.status], [expected, expected]);
    assert.deepEqual(report.diagnostics.map(({ severity }) => severity), expected === 0 ? [] : ['error']);
  }
});

test('--dump-after prints assembly that translates as the module does', () => {
  const { run } = workspace({ 'a.spvasm': text });
  assert.match(run(['--dump-after', 'load', 'a.spvasm']).stdout, /OpEntryPoint/);
  assert.equal(run(['--dump-after', 'structurize', 'a.spvasm', '-o', 'b.spvasm']).status, 0);
  assert.equal(run(['b.spvasm']).stdout, run(['a.spvasm']).stdout);
  assert.match(run(['--dump-after', 'nothing', 'a.spvasm']).stderr, /no pass 'nothing'[^]*load, /);
});

test('--dump-cfg prints text, Graphviz or JSON', () => {
  const { run } = workspace({ 'a.spvasm': text });
  const dump = run(['--dump-cfg', 'a.spvasm']).stdout;
  assert.match(dump, /function/);
  assert.equal(run(['a.spvasm', '--dump-cfg=text']).stdout, dump);
  assert.match(run(['a.spvasm', '--dump-cfg=dot']).stdout, /^digraph/);
  assert.equal(typeof JSON.parse(run(['a.spvasm', '--dump-cfg=json']).stdout), 'object');
});

test('--help and --version need no input', () => {
  const { run } = workspace();
  assert.match(run(['--version']).stdout, /^spv2wgsl \d+\.\d+\.\d+\n$/);
  const { status, stdout } = run(['--help']);
  assert.equal(status, 0);
  assert.match(stdout, /Usage: spv2wgsl/);
});
