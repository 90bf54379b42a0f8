// All that the planted faults are tried on, so that one bundle serves them all.
export { stopAtEveryCall } from './aimed-races.ts';
export { FOLLOWER_RACES, runFollowerRace } from './follower-races.ts';
export { simulateInOrder } from './in-order.ts';
export { scenarioOf, simulate } from './simulation.ts';
