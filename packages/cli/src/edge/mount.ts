import { setTimeout as sleep } from "node:timers/promises";
import { createLogger, listen } from "@moneyspine/core";
import { ownEdgeKey } from "@moneyspine/core/own-edge-key";
import { app } from "@moneyspine/edge/app";
import type { Host } from "@moneyspine/edge/host";
import type { Bindings } from "@moneyspine/edge/settings";
import { clientAddress } from "./client-address.ts";
import { openInboxPool } from "./inbox-pool.ts";
import { rateLimit } from "./rate-limit.ts";
import type { EdgeSettings } from "./settings.ts";

type Answer = Response | Promise<Response>;

/** As long as the port itself waits for its connections. */
const drainSeconds = 25;

/** Serves the Worker's app on a port of its own, in front of a core in this process. */
export async function mountEdge(
  settings: EdgeSettings,
  core: (request: Request) => Answer,
  logTo: { write(line: string): void },
) {
  // Work goes on after its caller has hung up or timed out, and the databases must stay open for it.
  const underWay = new Set<Promise<Response>>();
  function tracked(answer: Answer): Promise<Response> {
    const work = Promise.resolve(answer).finally(() => underWay.delete(work));
    underWay.add(work);
    return work;
  }

  const bindings = bindingsOf(settings, (request) => tracked(core(request)));
  const pool = openInboxPool(settings.DATABASE_URL, settings.DATABASE_POOL_SIZE);
  const logger = createLogger(settings.LOG_LEVEL, logTo);
  const server = await listen(
    (request, { address }) => {
      const host: Host = {
        clientAddress: clientAddress(request, address, settings.EDGE_TRUSTED_PROXIES),
        connected: pool.connected,
        writeLog(level, line) {
          if (logger.isLevelEnabled(level)) logTo.write(`${line}\n`);
        },
      };
      return tracked(app.fetch(request, { ...bindings, host }));
    },
    { host: settings.EDGE_HOST, port: settings.EDGE_PORT },
  );

  return {
    url: server.url,
    /** Takes no more connections, and resolves when the work under way has ended. */
    async close(): Promise<void> {
      const deadline = sleep(drainSeconds * 1000, undefined, { ref: false });
      await server.close();
      await Promise.race([Promise.allSettled(underWay), deadline]);
      await pool.close();
    },
  };
}

function bindingsOf(settings: EdgeSettings, core: (request: Request) => Promise<Response>): Bindings {
  return {
    // Only a name: every call goes to `CORE_SERVICE`.
    CORE_URL: "http://core.invalid",
    CORE_API_KEY: ownEdgeKey,
    CORE_SERVICE: { fetch: (url, init) => unlessAborted(core(new Request(url, init)), init.signal) },
    CHECKOUT_RATE_LIMIT: rateLimit(settings.EDGE_REQUESTS_PER_MINUTE),
    STRIPE_WEBHOOK_SECRETS: settings.STRIPE_WEBHOOK_SECRETS,
    ALLOWED_ORIGINS: settings.ALLOWED_ORIGINS ?? settings.RETURN_URL_ORIGINS.join(","),
    CUSTOMER_JWKS_URL: settings.CUSTOMER_JWKS_URL,
    CUSTOMER_JWT_ISSUER: settings.CUSTOMER_JWT_ISSUER,
    CUSTOMER_JWT_AUDIENCE: settings.CUSTOMER_JWT_AUDIENCE,
    CUSTOMER_JWT_ALGORITHM: settings.CUSTOMER_JWT_ALGORITHM,
  };
}

/** Stops waiting when the app's timeout fires, as `fetch` does. */
function unlessAborted(answer: Promise<Response>, signal: AbortSignal | null | undefined): Promise<Response> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    void answer.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
