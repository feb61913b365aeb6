import { readFile } from "node:fs/promises";
import { workerBundlePath } from "../paths.ts";

export interface EdgeOptions {
  port: number;
  /** Bound as Hyperdrive. Leave it out to use `NEON_DATABASE_URL` among the variables. */
  databaseUrl?: string | undefined;
  /** The `host:port` that stands in for a Workers VPC service. */
  coreService?: string;
  variables: Record<string, string>;
  requestsPerMinute?: number;
  /** Gives the Worker a port of its own, past Miniflare's router, which Cloudflare does not have either. */
  direct?: boolean;
  onLog(line: string): void;
}

/** As in `wrangler.toml`. A test holds the two together. */
export const workerRuntime = { compatibilityDate: "2026-12-01", compatibilityFlags: ["nodejs_compat"] };
export const checkoutRequestsPerMinute = 120;

/** Runs the Worker's real bundle in workerd. */
export async function startEdge(options: EdgeOptions): Promise<{ url: string; close(): Promise<void> }> {
  // Loaded only here: it is large, and no other command needs it.
  const { convertV4MiniflareOptions, Miniflare } = await import("miniflare");
  const script = await readFile(workerBundlePath, "utf8");
  const limit = options.requestsPerMinute ?? checkoutRequestsPerMinute;
  const miniflare = keepingSignals(
    () =>
      new Miniflare(
        convertV4MiniflareOptions({
          host: "127.0.0.1",
          port: options.port,
          cf: false,
          telemetry: { enabled: false },
          modules: true,
          script,
          ...workerRuntime,
          unsafeDirectSockets: options.direct ? [{ host: "127.0.0.1", port: 0 }] : [],
          bindings: options.variables,
          hyperdrives: options.databaseUrl === undefined ? {} : { HYPERDRIVE: options.databaseUrl },
          serviceBindings: options.coreService
            ? { CORE_SERVICE: { external: { address: options.coreService, http: {} } } }
            : {},
          ratelimits: { CHECKOUT_RATE_LIMIT: { namespace_id: "8780", simple: { limit, period: 60 } } },
          handleStructuredLogs: ({ message }) => options.onLog(message),
        }),
      ),
  );
  try {
    const { origin } = await (options.direct ? miniflare.unsafeGetDirectURL() : miniflare.ready);
    return { url: origin, close: () => miniflare.dispose() };
  } catch (error) {
    await miniflare.dispose().catch(() => {});
    throw error;
  }
}

/** Miniflare would end the process on a signal, before the core has finished its work or PostgreSQL has stopped. */
function keepingSignals<T>(start: () => T): T {
  const before = (["SIGINT", "SIGTERM", "SIGHUP"] as const).map((signal) => ({
    signal,
    ours: process.listeners(signal),
  }));
  const started = start();
  for (const { signal, ours } of before) {
    for (const listener of process.listeners(signal)) if (!ours.includes(listener)) process.off(signal, listener);
  }
  return started;
}
