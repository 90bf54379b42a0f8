/** The process that runs one job. */
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { type Measured, type Order, works } from './job.ts';

const STATUS = '/proc/self/status';

const now = (): number => (performance.timeOrigin + performance.now()) / 1000;

/** On Linux `maxRSS` starts at the parent's size, so it is only the fallback. */
function peakMegabytes(): number {
  const own = existsSync(STATUS) ? /^VmHWM:\s*(\d+)/m.exec(readFileSync(STATUS, 'utf8'))?.[1] : undefined;
  return (Number(own ?? process.resourceUsage().maxRSS) * 1024) / 1e6;
}

process.on('disconnect', () => process.exit(1));
const [{ module, name, input }] = (await once(process, 'message')) as [Order];
await import(module);

let time: { startedAt: number; seconds: number } | undefined;
const result = await works.get(name)?.(input as never, async (work) => {
  const startedAt = now();
  const outcome = await work();
  time = { startedAt, seconds: now() - startedAt };
  return outcome;
});
if (!time) throw new Error(`The job "${name}" timed nothing.`);
process.send?.({ result, ...time, peakMegabytes: peakMegabytes() } satisfies Measured<unknown>, () => process.exit(0));
