// Builds layouts and pipelines in Dawn, from reflection alone, for every module under some folders.
//
//   node test/exec/reflect.mjs FOLDER...
//
// Prints each module that fails or exceeds the adapter's limits, and then the totals.
import { filesUnder } from './files.mjs';
import { checkReflection } from './reflection.mjs';
import { compile, tryTranslate } from './toolchain.mjs';

async function judge(path) {
  const translation = await tryTranslate(await compile(path), { flags: ['--allow', 'all'] });
  if (translation.status === 1) return ['refused'];
  if (translation.status !== 0) return ['failed', `the translator ended with ${translation.status}`];
  return checkReflection(translation).then(
    (overLimit) => (overLimit ? ['over a limit of the adapter', overLimit] : ['built']),
    (error) => ['failed', error.message]);
}

const totals = {};
for (const path of process.argv.slice(2).flatMap((folder) => filesUnder(folder, /\.spv(asm)?$/))) {
  const [verdict, detail] = await judge(path);
  totals[verdict] = (totals[verdict] ?? 0) + 1;
  if (detail) console.log(`${verdict}\t${path}\t${detail.split('\n')[0]}`);
}
console.log(Object.entries(totals).sort().map(([verdict, count]) => `${count} ${verdict}`).join(', '));
process.exitCode = totals.built && !totals.failed ? 0 : 1;
