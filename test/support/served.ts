import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { bin, Workspace } from './cli.ts';
import { forEachStore, type TestStore } from './stores.ts';

interface Options {
  args?: string[];
  env?: Record<string, string>;
  program?: string;
}

/** `partline serve` as a real process on a free loopback port. It is stopped when the test ends. */
export async function serve({ args = [], env = {}, program = bin }: Options = {}) {
  const workspace = new Workspace();
  const running = workspace.start(process.execPath, [program, 'serve', '--port', '0', '--json', ...args], {
    TMPDIR: workspace.folder,
    ...env,
  });
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (!running.child.killed) running.child.kill(signal);
    return running.ended;
  }
  onTestFinished(async () => {
    await stop();
    workspace.remove();
  });
  const failed = running.ended.then(({ stderr }) => Promise.reject(new Error(`The server ended: ${stderr}`)));
  const [line] = await Promise.race([once(createInterface(running.child.stdout), 'line'), failed]);
  const url: string = JSON.parse(line).url;

  /** Not `fetch`, which would not send any `Host` that it is given. An object as the body is sent as JSON. */
  async function send(method: string, path: string, body?: string | Buffer | object, headers = {}) {
    const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
    const type = isJson && { 'content-type': 'application/json' };
    const request = httpRequest(url + path, { method, agent: false, headers: { ...type, ...headers } });
    const [response] = await once(request.end(isJson ? JSON.stringify(body) : body), 'response');
    const text = String(await buffer(response));
    const json = /json$/.test(response.headers['content-type']) ? JSON.parse(text) : undefined;
    return { status: response.statusCode, headers: response.headers, text, json };
  }

  return {
    url,
    pid: running.child.pid,
    workspace,
    stop,
    send,
    get: (path: string, headers?) => send('GET', path, undefined, headers),
    post: (path: string, body?, headers?) => send('POST', path, body, headers),
  };
}

/** For tests in which processes share a store: a file, and one server for all. */
export function onServedStores(defineTests: (store: TestStore) => void) {
  forEachStore(defineTests, ({ id }) => id === 'sqlite' || id === 'postgres');
}

export function manyRows(count: number) {
  return `sku,name\n${Array.from({ length: count }, (_, n) => `P${n},Part ${n}\n`).join('')}`;
}
