#!/usr/bin/env node
// The package's command: the native one's flags for a single file, with its output and exit statuses.
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

import { checkOutputs, writeOutputs } from './files.js';
import { Status, call, optionsToJson, parseOptions, version } from './wasm.js';

/** @import { Approximation } from './spv2wgsl.d.ts' */

const USAGE = `Translates SPIR-V, binary or assembly, to WGSL. "-" is standard input or output.

Usage: spv2wgsl INPUT [flags]
  -o, --output FILE    write the WGSL here
  --reflect FILE       write reflection, as JSON
  --options FILE       read an options file, which can hold every setting
  --entry-point NAME   translate only the entry points of this name
  --allow CODE|all     accept this approximation, with its warning
  --strict             refuse whatever would get a warning
  -h, --help, --version
`;
const FLAGS = /** @type {const} */ ({
  'output': { type: 'string', short: 'o', default: '-' },
  'reflect': { type: 'string' },
  'options': { type: 'string', multiple: true },
  'entry-point': { type: 'string' },
  'allow': { type: 'string', multiple: true },
  'strict': { type: 'boolean' },
  'help': { type: 'boolean', short: 'h' },
  'version': { type: 'boolean' },
});

async function main() {
  const { values: flags, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
  if (flags.help || flags.version) {
    process.stdout.write(flags.help ? USAGE : `spv2wgsl ${version}\n`);
    return 0;
  }
  if (positionals.length !== 1) throw new Error('expected one input; see --help');
  const [input] = positionals;
  const optionFiles = flags.options ?? [];
  if (optionFiles.length > 1) throw new Error('expected at most one --options');
  const outputs = flags.reflect === undefined ? [flags.output] : [flags.output, flags.reflect];
  checkOutputs([input, ...optionFiles], outputs);

  const options = optionFiles.length > 0 ? parseOptions(readFileSync(optionFiles[0])) : {};
  options.reflect = flags.reflect !== undefined;
  options.entryPoint = flags['entry-point'] ?? options.entryPoint;
  const allowed = /** @type {Approximation[]} */ (flags.allow?.flatMap((list) => list.split(',')) ?? []);
  options.allow = [...options.allow ?? [], ...allowed];
  options.strict = flags.strict ?? options.strict;
  const result = call(input === '-' ? await buffer(process.stdin) : readFileSync(input), optionsToJson(options));
  const name = input === '-' ? '<stdin>' : input;
  process.stderr.write(result.messages.replace(/(?<=^|^ {2}in module: )<input>/gm, () => name));
  if (result.status !== Status.OK) return result.status === Status.INVALID_ARGUMENT ? 2 : 1;

  writeOutputs(outputs, [result.wgsl, result.reflection]);
  return 0;
}

/** @param {Error} error */
function fail(error) {
  process.stderr.write(`spv2wgsl: error: ${error.message}\n`);
  return 2;
}

process.stdout.on('error', (error) => process.exit(fail(error)));
process.exitCode = await main().catch(fail);
