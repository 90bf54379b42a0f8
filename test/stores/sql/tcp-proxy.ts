// A loopback proxy that can make connections go silent, as a dead host or a firewall that forgot them does.
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

const PORT = /(?<=127\.0\.0\.1:)\d+/;

export class TcpProxy {
  /** The same store, through the proxy. */
  url = '';
  /** How many connections clients have made. */
  connections = 0;
  /** The silent connections on which a client has sent something. */
  readonly triedInVain = new Set<Socket>();
  /** While this is set, every new connection is closed at once. */
  refuses = false;
  /** Sees what a client sends, and says whether the connection goes silent instead of passing it on. */
  goesSilentAt: (sent: string) => boolean = () => false;
  readonly #clients = new Set<Socket>();
  readonly #silent = new Set<Socket>();

  static async start(url: string): Promise<TcpProxy> {
    const proxy = new TcpProxy();
    const sockets: Socket[] = [];
    const listener = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
      proxy.connections++;
      if (proxy.refuses) return void client.destroy();
      const server = connect({ port: Number(PORT.exec(url)?.[0]), host: '127.0.0.1', noDelay: true });
      sockets.push(client, server);
      proxy.#relay(client, server);
    });
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      listener.close();
      for (const socket of sockets) socket.destroy();
    });
    proxy.url = url.replace(PORT, String((listener.address() as AddressInfo).port));
    return proxy;
  }

  /** Later connections work. */
  silenceOpenConnections(): void {
    for (const client of this.#clients) this.#silent.add(client);
  }

  /** A silent connection does not even pass on that one side has closed it, so the server keeps its session. */
  #relay(client: Socket, server: Socket): void {
    this.#clients.add(client);
    client.on('data', (bytes) => {
      if (!this.#silent.has(client) && this.goesSilentAt(bytes.toString('latin1'))) this.#silent.add(client);
      if (this.#silent.has(client)) this.triedInVain.add(client);
    });
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      from.on('data', (bytes) => this.#silent.has(client) || to.write(bytes));
      for (const ending of ['end', 'error']) from.on(ending, () => this.#silent.has(client) || to.end());
    }
  }
}
