// A loopback proxy in front of the emulator, which sees every request and decides what becomes of it.
import { once } from 'node:events';
import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const ENDPOINT = /(?<=TableEndpoint=)http:\/\/[^/;]+/i;

export interface Request {
  isWrite: boolean;
  /** `items`, `index`, `records` or `archive`; empty where a table is being created. */
  table: string;
  filter: string | null;
  /** What a batch writes. */
  entities: Record<string, string>[];
}

export interface Fate {
  /** Whether the service gets the request. */
  lands: boolean;
  /** What the client gets instead of the service's reply. */
  reply?: number | 'reset';
  /** The service's name for that error. */
  code?: string;
}

export const DONE: Fate = { lands: true };

export interface Proxy {
  /** The same store, through the proxy. */
  url: string;
  requests: Request[];
  bytesAnswered: number;
  fateOf(request: Request): Fate | Promise<Fate>;
  /** Until every request so far has met its fate. */
  drained(): Promise<unknown>;
}

export async function startProxy(url: string, fateOf: Proxy['fateOf'] = () => DONE): Promise<Proxy> {
  const target = ENDPOINT.exec(url)?.[0] as string;
  const agent = new Agent({ keepAlive: true, timeout: 2000 });
  const relays: Promise<unknown>[] = [];

  async function relay(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const body = await buffer(incoming);
    const seen = describe(incoming, body.toString());
    proxy.requests.push(seen);
    const { lands, reply, code } = await proxy.fateOf(seen);
    if (lands) {
      const { method, headers } = incoming;
      const [answer] = await once(request(target + incoming.url, { method, headers, agent }).end(body), 'response');
      const content = await buffer(answer);
      proxy.bytesAnswered += content.length;
      if (reply === undefined) return void outgoing.writeHead(answer.statusCode, answer.headers).end(content);
    }
    if (typeof reply !== 'number') outgoing.destroy();
    else if (!code) outgoing.writeHead(reply).end();
    else {
      outgoing.writeHead(reply, { 'content-type': 'application/json', 'x-ms-error-code': code });
      outgoing.end(JSON.stringify({ 'odata.error': { code, message: { lang: 'en-US', value: code } } }));
    }
  }

  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    relays.push(relay(incoming, outgoing).catch(() => outgoing.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    agent.destroy();
  });
  const proxy: Proxy = {
    url: atPort(url, (server.address() as AddressInfo).port),
    requests: [],
    bytesAnswered: 0,
    fateOf,
    drained: () => Promise.all(relays),
  };
  return proxy;
}

export function atPort(url: string, port: number): string {
  return url.replace(ENDPOINT, `http://127.0.0.1:${port}`);
}

function describe({ method, url = '' }: IncomingMessage, body: string): Request {
  const isBatch = url.includes('$batch');
  return {
    isWrite: method !== 'GET',
    table: /(items|index|records|archive)(?=\(|\?| HTTP)/.exec(isBatch ? body : url)?.[1] ?? '',
    filter: new URLSearchParams(url.split('?')[1]).get('$filter'),
    entities: isBatch ? (body.match(/^\{.*\}/gm) ?? []).map((line) => JSON.parse(line)) : [],
  };
}
