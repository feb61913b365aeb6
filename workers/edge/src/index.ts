/** The Worker: the app, with Cloudflare as its host. */
import { Client as NeonClient } from "@neondatabase/serverless";
import type { ExecutionContext } from "hono";
import pg from "pg";
import { app } from "./app.ts";
import { databaseTimeouts, type Connection, type Host } from "./host.ts";
import { databaseSettings, type Bindings } from "./settings.ts";

/** What both drivers' clients do. */
interface Client extends Connection {
  on(event: "error", listener: () => void): unknown;
  connect(): Promise<unknown>;
  end(): Promise<void>;
}

/** A new one for each request: a socket belongs to the request that opened it. */
function newClient(env: Bindings): Client {
  const settings = databaseSettings(env);
  if (settings.driver === "pg") return new pg.Client({ connectionString: settings.url, ...databaseTimeouts });

  const client = new NeonClient({ connectionString: settings.url, ...databaseTimeouts });
  if (settings.proxy) {
    Object.assign(client.neonConfig, {
      wsProxy: () => settings.proxy,
      useSecureWebSocket: false,
      pipelineConnect: false,
    });
  }
  return client;
}

function cloudflare(request: Request, env: Bindings, context: ExecutionContext): Host {
  return {
    clientAddress: request.headers.get("cf-connecting-ip") ?? undefined,
    async connected(work) {
      const client = newClient(env);
      // A lost connection also rejects the query, which is where it gets reported.
      client.on("error", () => {});
      try {
        await client.connect();
        return await work(client);
      } finally {
        context.waitUntil(client.end());
      }
    },
    writeLog: (_level, line) => console.log(line),
    checkSettings: () => void databaseSettings(env),
  };
}

export default {
  fetch: (request: Request, env: Bindings, context: ExecutionContext) =>
    app.fetch(request, { ...env, host: cloudflare(request, env, context) }),
};
