// What `npm run simulate` runs.
import { test } from 'vitest';
import { simulate } from './simulation.ts';

const { SIMULATION_PLAN } = process.env;

test.runIf(SIMULATION_PLAN)('a long run of seeds (npm run simulate)', { timeout: 0 }, async () => {
  const { from, seeds, minutes } = JSON.parse(SIMULATION_PLAN as string);
  const end = Date.now() + (minutes ?? Number.POSITIVE_INFINITY) * 60_000;
  let passed = 0;
  let steps = 0;
  try {
    for (; passed !== seeds && Date.now() < end; passed++) steps += (await simulate(from + passed, ':memory:')).length;
  } finally {
    console.log(`${passed} seeds from ${from} passed, in ${steps} steps.`);
  }
});
