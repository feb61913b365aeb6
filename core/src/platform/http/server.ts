import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";

export interface Listening {
  url: string;
  /** Takes no more connections, and resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

const drainSeconds = 25;

/** The adapter's requests cannot be copied, which is what the body limit does with one of unknown length. */
function asStandard(request: Request): Request {
  const { url, method, headers } = request;
  if (method === "GET" || headers.has("content-length")) return request;
  return new Request(url, { method, headers, body: request.body, duplex: "half" });
}

export async function listen(
  fetch: (request: Request, peer: { address: string | undefined }) => Response | Promise<Response>,
  address: { host: string; port: number },
): Promise<Listening> {
  // The process may be a shop's own test run, whose globals are not ours to replace.
  const handle = getRequestListener(
    (request, { incoming }) => fetch(asStandard(request), { address: incoming.socket.remoteAddress }),
    { overrideGlobalObjects: false },
  );
  const server = createServer((request, response) => void handle(request, response));
  // Longer than a proxy keeps its idle connections, so that it is never our side that closes one as it is reused.
  server.keepAliveTimeout = 100_000;
  await once(server.listen(address), "listening");

  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${address.host.includes(":") ? `[${address.host}]` : address.host}:${port}`,
    async close() {
      const reaper = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), drainSeconds * 1000);
      await once(server.close(), "close");
      clearInterval(reaper);
      clearTimeout(deadline);
    },
  };
}
