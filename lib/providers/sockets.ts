import { subscribe } from "node:diagnostics_channel";
import type { OnReadOpts, Socket } from "node:net";
import { once } from "@/lib/config/once";

// Reading a socket costs about the same for one delta as for four, so the writer pauses a provider's between commits.
// undici offers neither a response's socket nor a pause that reaches it. This file supplies both.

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

/** The socket that each request left on, by the request's body. Call it before sending, since that starts the watch. */
export const socketsByBody = once("providers.sockets", () => {
  const sockets = new WeakMap<Buffer, Socket>();
  subscribe("undici:client:sendHeaders", (message) => {
    const { request, socket } = message as { request: { body: unknown }; socket: Socket };
    if (Buffer.isBuffer(request.body)) sockets.set(request.body, socket);
  });
  return sockets;
});
