import { mountEdge } from "@moneyspine/cli/edge/mount";
import { readEdgeSettings } from "@moneyspine/cli/edge/settings";
import type { EdgeOptions } from "@moneyspine/cli/stack/edge";
import { coreSettings, readSettings } from "@moneyspine/core";
import { webhookSecret } from "./edge.ts";
import { test as onWorker, type Shop } from "./shop.ts";

/** The Worker's app as `serve` mounts it, from the options that would start it in workerd. */
function mountBefore(shop: Shop, options: EdgeOptions) {
  const environment = {
    ...shop.environment,
    ...options.variables,
    DATABASE_URL: options.databaseUrl,
    EDGE_PORT: String(options.port),
    EDGE_REQUESTS_PER_MINUTE: options.requestsPerMinute?.toString(),
  };
  const settings = readEdgeSettings(environment, readSettings(coreSettings, environment));
  if (!settings) throw new Error("These settings open no public port");
  return mountEdge(settings, shop.edge.toCore, { write: (line) => options.onLog(line) });
}

/** For the length of a test, the shop's public address is a port of `serve`, and not workerd's. */
export const onServe = onWorker.extend("mounted", { auto: true }, async ({ shop }, { onCleanup }) => {
  const { edge, stripe } = shop;
  const workerd = { url: edge.url, start: edge.start };
  const start = (options: EdgeOptions) => mountBefore(shop, options);
  const mounted = await start(edge.options);
  onCleanup(() => {
    Object.assign(edge, workerd);
    return mounted.close();
  });
  Object.assign(edge, { url: mounted.url, start });
  stripe.clearEndpoints();
  stripe.setEndpoint({ url: `${edge.url}/webhooks/stripe`, secret: webhookSecret });
});

type Fixtures = { shop: Shop; stripe: Shop["stripe"] };

/** Runs a test twice: against the Worker, and against the public port of `serve`. */
export function test(name: string, body: (fixtures: Fixtures) => Promise<void>): void {
  onWorker(`${name} (Worker)`, body);
  onServe(`${name} (serve)`, body);
}
