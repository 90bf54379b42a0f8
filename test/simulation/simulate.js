// `npm run simulate`. Node 20 runs no TypeScript, so Vitest does.
import { randomInt } from 'node:crypto';
import { InvalidArgumentError, program } from 'commander';
import { startVitest } from 'vitest/node';

function positive(isValid, what) {
  return (text) => {
    if (isValid(Number(text)) && Number(text) > 0) return Number(text);
    throw new InvalidArgumentError(`Give ${what} above zero.`);
  };
}

const whole = positive(Number.isSafeInteger, 'a whole number');
const plan = program
  .name('npm run simulate --')
  .option('--minutes <n>', 'stop after this long (2 where no limit is given)', positive(Number.isFinite, 'a number'))
  .option('--seeds <n>', 'stop after this many seeds', whole)
  .option('--from <seed>', 'the first seed (a random one unless given)', whole)
  .parse()
  .opts();

plan.from ??= randomInt(1, 1e9);
if (!plan.seeds) plan.minutes ??= 2;
process.env.SIMULATION_PLAN = JSON.stringify(plan);
await startVitest('test', ['test/simulation/long-run.test.ts'], { run: true, silent: false, reporters: ['default'] });
