// The command's outputs. "-" is standard input or output, and so are /dev/stdin and /dev/stdout.
import { fstatSync, readlinkSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

const MAX_LINKS = 40;

/** @template T @param {() => T} action @returns {T | undefined} */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * The open descriptor that a name leads to, or else its path without symbolic links.
 * @param {string} name @param {number} standard
 */
function placeOf(name, standard) {
  if (name === '-') return standard;
  const descriptors = attempt(() => realpathSync('/dev/fd'));
  let path = name;
  for (let links = 0; links <= MAX_LINKS; links++) {
    const folder = attempt(() => realpathSync(dirname(path))) ?? resolve(dirname(path));
    path = join(folder, basename(path));
    if (folder === descriptors) return Number(basename(path));
    const target = attempt(() => readlinkSync(path));
    if (target === undefined) break;
    path = resolve(folder, target);
  }
  return path;
}

/** The same for all names of one file. @param {string | number} place */
function identity(place) {
  const stats = attempt(() => (typeof place === 'number' ? fstatSync(place, { bigint: true }) : statSync(place, { bigint: true })));
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : place;
}

/** Throws if an output is an input or another output. @param {string[]} inputs @param {string[]} outputs */
export function checkOutputs(inputs, outputs) {
  const taken = new Set(inputs.map((name) => identity(placeOf(name, 0))));
  for (const name of outputs) {
    const file = identity(placeOf(name, 1));
    if (taken.has(file) && file !== '/dev/null') throw new Error(`${name} is already an input or an output`);
    taken.add(file);
  }
}

/** A descriptor is written where it stands, so what else goes through it is kept. @param {string[]} names @param {string[]} texts */
export function writeOutputs(names, texts) {
  for (const [index, name] of [...names.entries()].reverse()) {
    const place = placeOf(name, 1);
    if (place === 1) process.stdout.write(texts[index]);
    else writeFileSync(typeof place === 'number' ? place : name, texts[index]);
  }
}
