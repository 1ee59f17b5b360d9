import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { test } from 'node:test';

import { COMMAND, emptyShader, workspace } from './command.mjs';

test('a folder keeps its shape, and one bad file does not stop the rest', () => {
  const { run, read, list } = workspace({
    'in/a.comp.spvasm': emptyShader('first'),
    'in/bad.spv': 'junk',
    'in/notes.txt': 'not a module',
    'in/sub/A.SPVASM': emptyShader('second'),
    'loose.txt': emptyShader('third'),
  });
  const { status, stdout, stderr } = run(['in/', 'loose.txt', '--out-dir', 'out/wgsl', '--reflect-dir', 'out/json']);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: '' });
  assert.match(stderr, /^in\/bad\.spv(:\d+)*: error: [^]*\ntranslated 3 of 4, 1 refused\n$/);
  assert.deepEqual(list('out/wgsl'), ['a.comp.wgsl', 'loose.txt.wgsl', 'sub/A.wgsl']);
  assert.deepEqual(list('out/json'), ['a.comp.json', 'loose.txt.json', 'sub/A.json']);
  assert.match(read('out/wgsl/sub/A.wgsl'), /fn second\(/);
  assert.equal(JSON.parse(read('out/json/a.comp.json')).entryPoints[0].name, 'first');
});

test('a file that cannot be read makes the status 2, after the rest are done', () => {
  const { run, list } = workspace({ 'a.spvasm': emptyShader() });
  const { status, stderr } = run(['missing.spv', 'a.spvasm', '--out-dir', 'out']);
  assert.equal(status, 2);
  assert.match(stderr, /translated 1 of 2, 1 not read or written\n$/);
  assert.deepEqual(list('out'), ['a.wgsl']);
});

test('outputs and messages do not depend on the number of threads', () => {
  const names = Array.from({ length: 60 }, (_, i) => `in/${100 + i}.spvasm`);
  const { run, read, list } = workspace(Object.fromEntries(names.map((name, i) => [name, i % 3 ? emptyShader(`f${i}`) : 'junk'])));
  const [one, eight] = ['1', '8'].map((jobs) => ({
    stderr: run(['in', '-j', jobs, '--out-dir', jobs, '--diagnostics', 'json']).stderr,
    outputs: list(jobs).map((name) => read(`${jobs}/${name}`)),
  }));
  assert.deepEqual(eight, one);
  assert.equal(one.outputs.length, 40);
  assert.deepEqual(one.stderr.trim().split('\n').map((line) => JSON.parse(line).input), names);
});

test('clashing names and wrong usage are caught before anything is written', () => {
  const shader = emptyShader();
  const { run, path } = workspace({ 'x/a.spvasm': shader, 'y/a.spvasm': shader, 'y/a.spv': shader, 'z/notes.txt': '' });
  for (const [args, cause] of [
    [['x/a.spvasm', 'y/a.spvasm'], /out\/a\.wgsl would be both .*x\/a\.spvasm and .*y\/a\.spvasm/],
    [['y'], /y\/a\.spv and .*y\/a\.spvasm/],
    [['z'], /z holds no \.spv/],
    [['-'], /standard input/],
    [['x', '-o', 'a.wgsl'], /excludes/],
    [['x', '-j', '0'], /--jobs/],
  ]) {
    const { status, stderr } = run([...args, '--out-dir', 'out']);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
  assert.ok(!existsSync(path('out')));
});

test('progress shows only on a terminal, and --quiet hides the summary too', () => {
  const { run, path } = workspace({ 'in/a.spvasm': emptyShader(), 'in/b.spvasm': emptyShader() });
  const args = [path('in'), '--out-dir', path('out')];
  assert.equal(run(args).stderr, 'translated 2 of 2\n');
  assert.equal(run([...args, '--quiet']).stderr, '');
  const terminal = execFileSync('python3', ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', COMMAND, ...args],
    { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  assert.match(terminal, /\[1\/2\][^]*\[2\/2\][^]*translated 2 of 2/);
});
