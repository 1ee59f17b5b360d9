// Dawn and naga must accept each file of src/wgsl/library, for every type on its `// variants:` line.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { filesUnder, validate } from '../exec/index.mjs';

const DECLARATION = /^(?:(?:fn|struct) (\w+)[^]*?\n}|(?:const|var<private>) (\w+)[^]*?;)$/gm;
const files = filesUnder(fileURLToPath(new URL('../../src/wgsl/library', import.meta.url)), /\.wgsl$/).map((path) => {
  const text = readFileSync(path, 'utf8');
  const code = text.replace(/^ *\/\/.*\n/gm, '');
  const declarations = [...code.matchAll(DECLARATION)].map((match) => [match[1] ?? match[2], match[0]]);
  return { name: basename(path), code, declarations, variants: /^\/\/ variants: (.*)/m.exec(text)?.[1].split(' ') ?? ['f32'] };
});
const library = new Map(files.flatMap(({ declarations }) => declarations));

function aliasesFor(variant) {
  const width = /^vec(\d)/.exec(variant)?.[1];
  const like = (scalar) => (width ? `vec${width}<${scalar}>` : scalar);
  return Object.entries({ T: variant, U: like('u32'), I: like('i32'), F: like('f32'), B: like('bool') })
    .map(([alias, type]) => `alias ${alias} = ${type};`).join('\n');
}

test('no two declarations share a name', () => {
  assert.equal(library.size, files.flatMap(({ declarations }) => declarations).length);
});

// Reflection finds the language features in the tree's calls, and cannot see into the library's text.
test('no function calls a built-in that needs a language feature', () => {
  const table = readFileSync(new URL('../../src/wgsl/builtins.h', import.meta.url), 'utf8');
  const gated = [...table.matchAll(/"(\w+)",[^;]*target::/g)].map(([, name]) => name);
  assert.ok(gated.includes('unpack4xI8'));
  for (const { name, code } of files) assert.deepEqual(gated.filter((each) => code.includes(`${each}(`)), [], name);
});

for (const { name, code, declarations, variants } of files) {
  test(name, async () => {
    assert.match(code.replace(DECLARATION, ''), /^(\s|alias [TUIFB] = \w+;)*$/, 'the translator would not see this text');
    const needed = new Map(declarations);
    for (const text of needed.values()) {
      for (const [, local] of text.matchAll(/(?:\b(?:let|var) |[(,] ?)(\w+)(?=:| =[^=])/g)) {
        assert.ok(!library.has(local), `the local ${local} has the name of a declaration`);
      }
      for (const [word] of text.matchAll(/(?<![.\w])\w+/g)) if (library.has(word)) needed.set(word, library.get(word));
    }
    for (const variant of variants) await validate(['enable f16;', aliasesFor(variant), ...needed.values()].join('\n'));
  });
}
