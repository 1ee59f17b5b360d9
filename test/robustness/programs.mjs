// Compares generated programs between Vulkan and Dawn, or prints one.
//
//   node test/robustness/programs.mjs [--first SEED] [--count N] [--size STATEMENTS] [--print]
import { parseArgs } from 'node:util';

import { compareProgram } from './programs/compare.mjs';
import { generate } from './programs/generate.mjs';

const { values: flags } = parseArgs({
  options: {
    first: { type: 'string', default: '0' }, count: { type: 'string', default: '2000' },
    size: { type: 'string', default: '12' }, print: { type: 'boolean' },
  },
});
const [first, count, size] = [flags.first, flags.count, flags.size].map(Number);

if (flags.print) {
  process.stdout.write(generate(first, size).text);
} else {
  let agreed = 0;
  for (let seed = first; seed < first + count; seed++) {
    await compareProgram(seed, size).then(() => agreed++,
      (error) => console.log(`${seed}\t${error.message.slice(Math.max(error.message.indexOf('error:'), 0)).split('\n', 3).join(' ').slice(0, 400)}`));
  }
  console.log(`${agreed} of ${count} programs agree`);
  process.exitCode = agreed === count ? 0 : 1;
}
