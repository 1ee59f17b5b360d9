// Finding inputs, and temporary files that go when the process does.
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let folder;
let count = 0;

/** A fresh path that ends in `suffix`. The file is written if `contents` is given. */
export function scratchPath(suffix = '', contents) {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), 'spv2wgsl-test-'));
    process.on('exit', () => rmSync(folder, { recursive: true }));
  }
  const path = join(folder, `${count++}${suffix}`);
  if (contents !== undefined) writeFileSync(path, contents);
  return path;
}

/** The sorted paths that match `pattern` in a folder and below it. A file stands for itself. */
export function filesUnder(path, pattern) {
  if (!statSync(path).isDirectory()) return pattern.test(path) ? [path] : [];
  return readdirSync(path).sort().flatMap((name) => filesUnder(join(path, name), pattern));
}
