import { subscribe } from "node:diagnostics_channel";
import type { OnReadOpts, Socket } from "node:net";
import { once } from "@/lib/config/once";

// Reading a socket costs about the same for one delta as for four, so a provider's is paused while nobody is waiting
// for its body. That saves a fifth of the CPU under heavy load. undici has no way to do it, so this file supplies one, for network.ts alone.

/**
 * A socket made with `onread` leaves the bytes with the system while it is paused, where any other would go on reading
 * into its buffer. Node calls back with the socket as `this`, and the push gives undici the stream that it expects.
 */
export const onread: OnReadOpts = {
  buffer: Buffer.alloc(64 * 1024),
  callback(this: Socket, size: number, buffer: Uint8Array): boolean {
    return this.push(Buffer.from(buffer.subarray(0, size)));
  },
};

/** The socket under each body, a request's or a response's. Call it before sending, since that starts the watch. */
export const socketsByBody = once("socketsByBody", () => {
  const sockets = new WeakMap<object, Socket | undefined>();
  subscribe("undici:client:sendHeaders", (message) => {
    const { request, socket } = message as { request: { body: unknown }; socket: Socket };
    if (Buffer.isBuffer(request.body)) sockets.set(request.body, socket);
  });
  return sockets;
});
