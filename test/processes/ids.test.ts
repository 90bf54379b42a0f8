import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Dice } from '../support/dice.ts';
import { forEachStore } from '../support/stores.ts';
import { Site } from './site.ts';

/** A killed process may leave half a line. */
const idsIn = (stdout: string) => stdout.split('\n').slice(0, -1).map(Number);

forEachStore((store) => {
  test('eight processes that draw ids in blocks of 3, some killed, never share one', async () => {
    const site = new Site(await store.url());
    const dice = new Dice(1);
    const count = Math.min(300, store.scaled(3000));
    const draw = (ids: number) => site.start('ids', 'next', 'orders', '--block', '3', '--count', String(ids));

    async function survive() {
      const { status, stdout, stderr } = await draw(count).ended;
      expect(status, stderr).toBe(0);
      expect(idsIn(stdout)).toHaveLength(count);
      return idsIn(stdout);
    }

    async function die(afterMs: number) {
      const { child, ended } = draw(1_000_000);
      await Promise.race([once(child.stdout, 'data'), ended]);
      await sleep(afterMs);
      child.kill('SIGKILL');
      const { status, stdout, stderr } = await ended;
      expect(status, stderr).toBeNull();
      expect(idsIn(stdout)).not.toEqual([]);
      return idsIn(stdout);
    }

    const drawn = await Promise.all(
      Array.from({ length: 8 }, (_, n) => (n < 3 ? die(dice.between(0, 50)) : survive())),
    );
    const ids = [...drawn, await survive()].flat();
    expect(ids.filter((id) => !Number.isSafeInteger(id) || id < 1)).toEqual([]);
    expect(new Set(ids).size).toBe(ids.length);
  });
});
