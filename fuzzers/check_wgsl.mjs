// Asks Dawn and naga about what the fuzzers left in SPV2WGSL_FUZZ_OUTPUT (see translation.h).
//
//   node fuzzers/check_wgsl.mjs FOLDER
//
// Deletes what Dawn accepts and naga compiles to SPIR-V. Prints each kind of finding with its
// smallest input. A module that the validator accepts and the translator calls invalid is listed
// but does not fail: the validator has gaps. Without validation nothing fails, and the list is what
// the translator's own checks miss.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';

// The tests' library has no types, so its path is hidden from the type checker.
/** @type {{ validate: (wgsl: string) => Promise<void> }} */
const { validate } = await import(new URL('../test/exec/index.mjs', import.meta.url).href);

/**
 * A message without its names, numbers and positions.
 * @param {string} message
 */
function kindOf(message) {
  const [first, ...rest] = message.split('\n');
  const cause = rest.filter((line) => /^(\s+= |\t)/.test(line)).at(-1) ?? '';
  return `${first}${cause}`.replace(/'[^']*'|`[^`]*`|%\w+/g, '_').replace(/-?\d[\d.e+]*/g, 'N').slice(0, 200);
}

const folder = process.argv[2];
/** @type {Map<string, { count: number, input: string, size: number }>} */
const findings = new Map();
let accepted = 0;
let rejected = 0;
for (const { base, name, ext } of readdirSync(folder).map((file) => parse(file))) {
  if (ext === '.input') continue;
  const [path, input] = [join(folder, base), join(folder, `${name}.input`)];
  const text = readFileSync(path, 'utf8');
  const message = ext === '.wgsl' ? await validate(text).then(() => '', (error) => error.message) : text;
  if (!message) {
    [path, input].forEach((file) => rmSync(file));
    accepted++;
    continue;
  }
  if (ext === '.wgsl') rejected++;
  const { size } = statSync(input);
  const known = findings.get(kindOf(message)) ?? { count: 0, input, size };
  findings.set(kindOf(message), { ...(size < known.size ? { input, size } : known), count: known.count + 1 });
}
for (const [kind, { count, input }] of findings) console.log(`${count}\t${input}\t${kind}`);
console.log(`${accepted} translations accepted, ${rejected} rejected`);
process.exitCode = rejected && !process.env.SPV2WGSL_FUZZ_NO_VALIDATE ? 1 : 0;
