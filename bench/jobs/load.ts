/** Callers that each ask again as soon as they are answered. On bare sockets, since they share the server's cores. */
import { connect } from 'node:net';
import { job } from '../job.ts';

export const CONNECTIONS = 32;

interface Load {
  url: string;
  seconds: number;
  /** Each SKU, with text that its answer must have in it. */
  asks: [sku: string, expected: string][];
}

export const loadServer = job(import.meta.url, 'load', async ({ url, seconds, asks }: Load, timed) => {
  const { host, hostname, port } = new URL(url);
  const times: number[] = [];
  let failed = 0;
  let asked = 0;

  function keepAsking(until: number): Promise<void> {
    const socket = connect({ host: hostname, port: Number(port), noDelay: true }).setEncoding('latin1');
    let [reply, expected, sentAt] = ['', '', 0];
    function ask(): void {
      const [sku, text] = asks[asked++ % asks.length] as Load['asks'][number];
      [reply, expected, sentAt] = ['', text, performance.now()];
      socket.write(`GET /api/resolve?sku=${sku} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
    }
    return new Promise((resolve, reject) => {
      socket.on('connect', ask).on('error', reject);
      socket.on('end', () => reject(new Error('The server closed a connection.')));
      socket.on('data', (text) => {
        reply += text;
        const bodyAt = reply.indexOf('\r\n\r\n') + 4;
        if (bodyAt < 4 || reply.length - bodyAt < Number(/content-length: (\d+)/i.exec(reply)?.[1])) return;
        times.push(performance.now() - sentAt);
        if (!reply.startsWith('HTTP/1.1 200') || !reply.includes(expected)) failed++;
        if (performance.now() < until) return ask();
        socket.destroy();
        resolve();
      });
    });
  }

  const until = performance.now() + seconds * 1000;
  await timed(() => Promise.all(Array.from({ length: CONNECTIONS }, () => keepAsking(until))));
  const sorted = Float64Array.from(times).sort();
  return { requests: times.length, failed, p99: sorted[Math.floor(0.99 * sorted.length)] as number };
});
