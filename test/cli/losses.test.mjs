// No run destroys a file that it was not asked to replace, or leaves one that it was not asked to make.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, readdirSync, symlinkSync, watch } from 'node:fs';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { COMMAND, emptyShader, workspace } from './command.mjs';

const text = emptyShader();
const FILES = { 'a.spvasm': text, 'a.json': '{}', 'log': 'before\n' };

/** Runs a line of bash in a fresh folder, where `run` is the command. */
function shell(line, files = FILES) {
  const folder = workspace(files);
  const result = spawnSync('bash', ['-c', `run() { "$0" "$@"; }; ${line}`, COMMAND],
    { cwd: folder.path('.'), encoding: 'utf8', timeout: 60_000 });
  return { ...folder, ...result };
}

const wgsl = shell('run a.spvasm').stdout;

describe('an input or an options file is never an output', () => {
  for (const line of [
    'run a.spvasm --options a.json --out-dir out --reflect-dir .',
    'run a.spvasm --options a.json --reflect a.json',
    'run a.spvasm --options - -o a.json < a.json',
    'run a.spvasm --options a.json >> a.json',
    'run - -o a.spvasm < a.spvasm',
    'run /dev/stdin -o a.spvasm < a.spvasm',
    'run /dev/fd/3 --reflect a.spvasm 3< a.spvasm',
    'run a.spvasm >> a.spvasm',
    'run a.spvasm -o /dev/fd/3 3<> a.spvasm',
    'ln a.spvasm hard; run a.spvasm -o hard',
    'ln -s a.spvasm one; ln -s one two; run a.spvasm -o two',
    'ln -s . here; run here/a.spvasm -o here/here/a.spvasm',
    'mkdir out; ln -s ../a.spvasm out/a.wgsl; run a.spvasm --out-dir out',
    'mkfifo pipe; run pipe -o pipe',
  ]) {
    test(line, () => {
      const { status, stderr, read } = shell(line);
      assert.match(stderr, /would be both an (input|options file) and/);
      assert.deepEqual([status, read('a.spvasm'), read('a.json')], [2, text, '{}']);
    });
  }
});

describe('two outputs are never one file', () => {
  for (const line of [
    'run a.spvasm --reflect log >> log',
    'run a.spvasm -o log --reflect /dev/fd/3 3>> log',
    'run a.spvasm --reflect /dev/stdout',
    'ln -s new link; run a.spvasm -o link --reflect new',
  ]) {
    test(line, () => {
      const { status, stderr, read } = shell(line);
      assert.match(stderr, /would be both the output .* and the reflection/);
      assert.deepEqual([status, read('log')], [2, 'before\n']);
    });
  }
});

test('a descriptor is written where it stands', () => {
  for (const name of ['/dev/stdout', '/dev/fd/1', '/dev/fd/3', 'link']) {
    const { read, stderr } = shell(`ln -s /dev/stdout link; { echo first; run a.spvasm -o ${name} 3>&1; echo last; } > log`);
    assert.equal(read('log'), `first\n${wgsl}last\n`, stderr);
  }
  assert.equal(shell('run a.spvasm -o /dev/stdout >> log').read('log'), `before\n${wgsl}`);
  assert.equal(shell('run a.spvasm -o /dev/stdout').stdout, wgsl);
  assert.match(shell('run a.spvasm -o /dev/fd/9').stderr, /cannot write \/dev\/fd\/9/);
});

test('a closed standard stream is an error to use, and no file takes its place', () => {
  assert.match(shell('run a.spvasm >&-').stderr, /cannot write standard output/);
  assert.match(shell('run - <&-').stderr, /cannot read -/);
  const inputs = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`in/${i}.spvasm`, i % 2 ? text : 'junk']));
  const { list, read } = shell('run in -j 8 --out-dir out 2>&-', inputs);
  assert.deepEqual(list('out').map((name) => read(`out/${name}`)), Array(100).fill(wgsl));
});

test('a pipe stays a pipe, and a link to a new file a link', () => {
  const { stdout, path, read } = shell('mkfifo pipe; ln -s new link; cat pipe & run a.spvasm -o pipe --reflect link; wait');
  assert.equal(stdout, wgsl);
  assert.ok(lstatSync(path('pipe')).isFIFO() && lstatSync(path('link')).isSymbolicLink());
  assert.equal(JSON.parse(read('new')).version, 1);
});

test('outputs that a cache has joined by a hard link are parted', () => {
  const { status, read } = shell('ln log twin; run a.spvasm -o log --reflect twin');
  assert.deepEqual([status, read('log'), JSON.parse(read('twin')).version], [0, wgsl, 1]);
});

test('the longest name works, and a longer one changes nothing', () => {
  assert.equal(shell(`run a.spvasm -o ${'n'.repeat(255)}`).read('n'.repeat(255)), wgsl);
  const { status, stdout, read } = shell(`run a.spvasm -o log --reflect ${'n'.repeat(256)}; run a.spvasm --reflect no/a.json`);
  assert.deepEqual([status, stdout, read('log')], [2, '', 'before\n']);
});

test('a signal in the middle of a write leaves the old file alone', () => {
  const { stdout, read, list } = shell('(ulimit -f 0 -c 0; run a.spvasm -o log); kill -l $?');
  assert.deepEqual([stdout, read('log'), list()], ['XFSZ\n', 'before\n', Object.keys(FILES).sort()]);
});

test('a signal ends a batch, and leaves only whole outputs', async () => {
  const names = Array.from({ length: 1000 }, (_, i) => `in/${i}.spvasm`);
  const { path, read } = workspace(Object.fromEntries(names.map((name) => [name, text])));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    spawnSync('mkdir', [path(signal)]);
    const watcher = watch(path(signal));
    const child = spawn(COMMAND, [path('in'), '-j', '8', '--out-dir', path(signal)], { stdio: 'ignore' });
    const ended = once(child, 'exit');
    await once(watcher, 'change');
    child.kill(signal);
    watcher.close();
    const [status, cause] = await ended;
    assert.ok(cause === signal || status === 0);
    for (const name of readdirSync(path(signal))) {
      assert.match(name, /^\d+\.wgsl$/);
      assert.equal(read(`${signal}/${name}`), wgsl);
    }
  }
});

test('a batch is finished by the threads that can start', (t) => {
  // Each thread would need a stack of 1 TiB.
  const limits = 'ulimit -s 1073741824 -v 4194304';
  if (shell(`${limits} && run a.spvasm`).status !== 0) return t.skip('this build or this account cannot have such limits');
  const { status, list } = shell(`${limits}; run in -j 8 --out-dir out`, { 'in/a.spvasm': text, 'in/b.spvasm': text });
  assert.deepEqual([status, list('out')], [0, ['a.wgsl', 'b.wgsl']]);
});

test('a folder\'s links are followed, and what is left out is named', () => {
  const appleDouble = Buffer.from([0, 5, 0x16, 7, 0, 2, 0, 0]);
  const { status, stderr, list, run, path } = shell(
    'ln -s ../other in/linked; ln -s .. in/up; ln -s ../in other/back; ln -s gone in/broken; mkfifo in/pipe.spv; run in --out-dir out',
    { 'in/a.spvasm': text, 'in/._a.spvasm': appleDouble, 'in/._real.spvasm': text, 'other/b.spvasm': text });
  assert.deepEqual([status, list('out')], [0, ['._real.wgsl', 'a.wgsl', 'linked/b.wgsl']]);
  const lines = stderr.trim().split('\n');
  assert.equal(lines.length, 6, stderr);
  [/^in\/\._a\.spvasm: warning: .*macOS/, /^in\/broken: warning: .*link to gone/, /^in\/linked\/back: warning: .*holds it/,
    /^in\/pipe\.spv: warning: .*a pipe/, /^in\/up: warning: .*holds it \[skipped\]/, /^translated 3 of 3$/]
    .forEach((pattern, i) => assert.match(lines[i], pattern));

  symlinkSync('gone.spv', path('in/lost.spv'));
  const again = run(['in', '--out-dir', 'out', '--diagnostics', 'json']);
  const lost = again.stderr.trim().split('\n').map((line) => JSON.parse(line)).find(({ input }) => input === 'in/lost.spv');
  assert.equal(again.status, 2);
  assert.match(lost.diagnostics[0].message, /symbolic link to gone\.spv, which does not exist/);
});

test('the npm package\'s command follows the same rules', () => {
  const files = fileURLToPath(new URL('../../tools/npm/src/files.js', import.meta.url));
  const program = `import { checkOutputs, writeOutputs } from ${JSON.stringify(files)};
    const [input, output] = process.argv.slice(2);
    checkOutputs([input], [output]);
    writeOutputs([output], ['new\\n']);`;
  const node = (line) => shell(`copy() { "${process.execPath}" copy.mjs "$@"; }; ${line}`, { ...FILES, 'copy.mjs': program });
  for (const line of ['copy - log < log', 'copy log - >> log', 'ln log hard; copy log hard', 'copy log /dev/fd/3 3>> log']) {
    const { stderr, read } = node(line);
    assert.match(stderr, /is already an input/, line);
    assert.equal(read('log'), 'before\n');
  }
  for (const name of ['/dev/stdout', '/dev/fd/3']) {
    assert.equal(node(`copy a.json ${name} >> log 3>&1`).read('log'), 'before\nnew\n');
  }
});
