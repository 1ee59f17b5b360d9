// Adopts the build each way that a user can, in folders outside the checkout. Every way must give
// the WGSL that the command in the build folder gives.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { before, test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { compile, scratchPath } from '../exec/index.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COMMAND = process.env.SPV2WGSL ?? join(ROOT, 'build/spv2wgsl');
const BUILD = dirname(COMMAND);

const run = (program, args, options) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28, ...options });

// Another build finds SPIRV-Tools where this one did, and does not build it again.
const DEPENDENCIES = readFileSync(join(BUILD, 'CMakeCache.txt'), 'utf8')
  .match(/^SPV2WGSL_(SPIRV_\w+|CACHE_DIR|UPSTREAM|USE_APT_SOURCES):.*/gm).map((entry) => `-D${entry}`);

function configure(source, ...settings) {
  const build = scratchPath();
  run('cmake', ['-S', source, '-B', build, '-G', 'Ninja', ...settings]);
  return build;
}
const make = (build, ...targets) => run('ninja', ['-C', build, `-j${availableParallelism()}`, ...targets]);

let shader, wgsl, prefix, libdir;
before(async () => {
  shader = await compile(join(ROOT, 'tools/example/saxpy.comp'));
  wgsl = run(COMMAND, [shader]);
  assert.match(wgsl, /@compute/);

  // Moved after the installation, to show that nothing holds its path.
  const first = scratchPath();
  run('cmake', ['--install', BUILD, '--prefix', first]);
  prefix = scratchPath();
  renameSync(first, prefix);
  libdir = join(prefix, dirname(readdirSync(prefix, { recursive: true }).find((p) => p.endsWith('libspv2wgsl.so'))));
});

function buildConsumer(...settings) {
  const source = scratchPath(' with a space');
  cpSync(join(ROOT, 'test/package/consumer'), source, { recursive: true });
  cpSync(shader, join(source, 'shader.comp.spv'));
  const build = configure(source, ...settings);
  make(build);
  for (const client of ['c_client', 'cpp_client']) assert.equal(run(join(build, client), [shader]), wgsl);
  assert.equal(readFileSync(join(build, 'wgsl/shader.comp.wgsl'), 'utf8'), wgsl);
  assert.equal(JSON.parse(readFileSync(join(build, 'wgsl/shader.comp.json'), 'utf8')).version, 1);
  return { source, build };
}

test('the installed command', () => {
  assert.equal(run(join(prefix, 'bin/spv2wgsl'), [shader]), wgsl);
});

test('the CPack archive', () => {
  const folder = scratchPath();
  run('cpack', ['--config', join(BUILD, 'CPackConfig.cmake'), '-B', folder]);
  const archive = readdirSync(folder).find((name) => name.endsWith('.tar.gz'));
  run('tar', ['-xf', archive], { cwd: folder });
  const unpacked = join(folder, basename(archive, '.tar.gz'));
  assert.equal(run(join(unpacked, 'bin/spv2wgsl'), [shader]), wgsl);
  assert.ok(existsSync(join(unpacked, 'include/spv2wgsl/spv2wgsl_c.h')));
});

test('the shared library exports the public API and nothing else', () => {
  const headers = join(prefix, 'include/spv2wgsl');
  const declared = readdirSync(headers).flatMap((name) =>
    [...readFileSync(join(headers, name), 'utf8').matchAll(/^SPV2WGSL_EXPORT [^(]*?(\w+)\(/gm)].map((m) => m[1]));
  const exported = run('nm', ['-DCj', '--defined-only', join(libdir, 'libspv2wgsl.so')]).trim().split('\n')
    .map((symbol) => symbol.replace(/^spv2wgsl::/, '').replace(/[[(].*/, ''));
  assert.deepEqual(exported.sort(), declared.sort());
});

test('a C program with pkg-config', () => {
  const env = { ...process.env, PKG_CONFIG_PATH: join(libdir, 'pkgconfig'), LD_LIBRARY_PATH: libdir };
  const flags = run('pkg-config', ['--cflags', '--libs', 'spv2wgsl'], { env }).trim().split(' ');
  const program = scratchPath();
  run('cc', ['-std=c99', join(ROOT, 'test/package/consumer/main.c'), '-o', program, ...flags]);
  assert.equal(run(program, [shader], { env }), wgsl);
});

test('find_package, and shaders translated at build time', () => {
  const { source, build } = buildConsumer(`-DCMAKE_PREFIX_PATH=${prefix}`);
  assert.equal(run(join(build, 'c_static'), [shader]), wgsl);

  assert.match(make(build), /no work to do/);
  writeFileSync(join(source, 'options.json'), '{"pushConstantSlot": {"group": 2, "binding": 77}}');
  make(build);
  assert.match(readFileSync(join(build, 'wgsl/shader.comp.wgsl'), 'utf8'), /@binding\(77\)/);
});

test('FetchContent from a git URL', () => {
  const repository = scratchPath();
  mkdirSync(repository);
  const git = (...args) => run('git', ['-C', repository, '--work-tree', ROOT, ...args]);
  run('git', ['init', '--quiet', '--initial-branch=main', repository]);
  git('add', '--', ...['CMakeLists.txt', 'include', 'src', 'third_party', 'tools'].map((name) => join(ROOT, name)));
  git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'snapshot');

  const { build } = buildConsumer(`-DGIT_URL=file://${repository}`, ...DEPENDENCIES);
  assert.match(readFileSync(join(build, 'CMakeCache.txt'), 'utf8'), /^CMAKE_BUILD_TYPE:STRING=$/m);
});

// Building the parent's SPIRV-Tools would take minutes, so this reads the link line and compiles
// one source that needs the optimizer's headers and its generated ones.
test("add_subdirectory reuses a parent's SPIRV-Tools and abseil", () => {
  const build = configure(join(ROOT, 'test/package/parent'), `-DSPV2WGSL_SOURCE_DIR=${ROOT}`, ...DEPENDENCIES);
  const link = make(build, '-t', 'commands', '-s', 'client');
  const libraries = link.match(/\S*lib(SPIRV|absl)\S*/g);
  assert.ok(libraries.includes('spirv-tools/source/opt/libSPIRV-Tools-opt.a'), link);
  assert.ok(libraries.includes('abseil/absl/strings/libabsl_strings.a'), link);
  assert.deepEqual(libraries.filter((path) => path.startsWith('/')), []);

  const object = 'spv2wgsl/CMakeFiles/spv2wgsl_objects.dir/src/api/translate.cc.o';
  make(build, object);
  assert.ok(existsSync(join(build, object)));
});

test('the example host runs a shader on wgpu-native, wherever the options put its buffers', () => {
  const build = configure(join(ROOT, 'tools/example'), `-DCMAKE_PREFIX_PATH=${prefix}`,
    '-DCMAKE_C_FLAGS=-Wall -Wextra -Werror');
  make(build);
  const moved = {
    reflect: true,
    pushConstants: 'storage',
    pushConstantSlot: { group: 3, binding: 1 },
    resources: [{ from: { set: 1, binding: 0 }, to: { group: 0, binding: 9 } }],
  };
  for (const options of [[], [JSON.stringify(moved)]]) {
    assert.equal(run(join(build, 'saxpy_host'), [shader, ...options]), '1000 results are right; the last is 2504.5\n');
  }
});
