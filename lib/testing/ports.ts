import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** Holds a port, a free one by default, and drops whoever connects to it. */
export async function occupyPort(wanted = 0): Promise<{ port: number; release(): Promise<unknown> }> {
  const server = createServer((socket) => socket.destroy()).listen(wanted, "127.0.0.1");
  await once(server, "listening");
  return { port: (server.address() as AddressInfo).port, release: () => once(server.close(), "close") };
}

/** For programs that cannot pick one themselves. */
export async function freePort(): Promise<number> {
  const { port, release } = await occupyPort();
  await release();
  return port;
}
