// `npm run simulate`.
import { randomInt } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InvalidArgumentError, program } from 'commander';
import { withBundle } from './bundle.js';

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
  .option('--only <scenario>', 'leave out the seeds of other scenarios')
  .option('--keep-going', 'after a failure, print its first line and go on')
  .parse()
  .opts();

const { from = randomInt(1, 1e9), seeds, minutes = seeds ? Number.POSITIVE_INFINITY : 2, only, keepGoing } = plan;

await withBundle('test/simulation/simulation.ts', [], async ({ simulate, scenarioOf, SCENARIOS }) => {
  if (only && !(only in SCENARIOS)) program.error(`The scenarios are ${Object.keys(SCENARIOS).join(', ')}.`);
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  let [passed, failed, steps] = [0, 0, 0];
  for (let seed = from; passed + failed !== seeds && seconds() < minutes * 60 && (keepGoing || failed === 0); seed++) {
    if (only && scenarioOf(seed) !== only) continue;
    try {
      steps += (await simulate(seed, ':memory:')).length;
      passed++;
    } catch (error) {
      console.error(keepGoing ? `Seed ${seed} (${scenarioOf(seed)}): ${error.message.split('\n')[0]}` : error.message);
      failed++;
    }
    // A seed in memory never returns to the event loop, where SQLite's objects are freed.
    await nextTurn();
  }
  const rate = Math.round((passed + failed) / seconds());
  console.log(`From seed ${from}: ${passed} passed, in ${steps} steps, and ${failed} failed; ${rate} seeds a second.`);
  if (failed > 0) process.exitCode = 1;
});
