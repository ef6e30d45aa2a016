// `npm run test:sdks`: prints the table in docs/fault-server.md.
import type { AddressInfo } from "node:net";
import { serveFaults } from "@/lib/demo/fault-server/server";
import { toTable, tryTheSdks } from "./sdk-table";

const server = await serveFaults({ port: 0, delayMs: 1, onRequest: () => {} });
console.log(toTable(await tryTheSdks(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`)));
server.close().closeAllConnections();
