// Runs every pipeline under some folders as SPIR-V on Vulkan and as WGSL in Dawn, and compares them.
//
//   node test/exec/differential.mjs [--runs N] [--optimize] [--only REGEX] FOLDER...
//
// Prints each pipeline whose verdict is not "same" (see differential/compare.mjs) or that needed
// an option, and then the totals.
import { parseArgs } from 'node:util';

import { compareBothWays } from './differential/compare.mjs';
import { findPipelines, loadModule } from './differential/pairs.mjs';
import { filesUnder } from './files.mjs';
import { optimize } from './toolchain.mjs';

const { values: flags, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '2' }, optimize: { type: 'boolean' }, only: { type: 'string', default: '' } },
});

const totals = {};
for (const pipeline of findPipelines(folders.flatMap((folder) => filesUnder(folder, /\.(vert|frag|comp)\.spv$/)))) {
  const name = pipeline.map(({ path }) => path).join(' ');
  if (!new RegExp(flags.only).test(name)) continue;
  const modules = flags.optimize
    ? await Promise.all(pipeline.map(async ({ path }) => loadModule(await optimize(path).catch(() => path))))
    : pipeline;
  const { verdict, detail = '', facts, linking } = await compareBothWays(modules, { runs: Number(flags.runs) });
  totals[verdict] = (totals[verdict] ?? 0) + 1;
  if (verdict === 'same' && !linking && facts.length === 0) continue;
  const notes = [detail.split('\n')[0], ...facts.map((flag) => `[${flag}]`), linking ? JSON.stringify(linking) : ''];
  console.log(`${verdict}\t${name}\t${notes.join(' ').trim()}`);
}
console.log(Object.entries(totals).sort().map(([verdict, count]) => `${count} ${verdict}`).join(', '));
process.exitCode = totals.same && !totals.different && !totals.failed ? 0 : 1;
