import { startEdge, type EdgeOptions } from "@moneyspine/cli/stack/edge";
import { listen } from "@moneyspine/core";
import { inject, onTestFinished } from "vitest";
import { newDatabaseName } from "./database.ts";
import { databaseUrl } from "./sql.ts";

export const shopOrigin = "https://shop.example.com";
export const webhookSecret = "whsec_platform";
export const connectWebhookSecret = "whsec_connect";

/** Each test's database gets the Worker's key from these bytes, so that one workerd can serve them all. */
export const edgeKeyBytes = Buffer.alloc(32, 7);
export const edgeKey = `msk_${edgeKeyBytes.toString("hex")}`;

type Answerer = (request: Request) => Response | Promise<Response>;

export type Edge = Awaited<ReturnType<typeof startSharedEdge>>;

/** The real bundle in workerd, in front of whichever core and database the running test has made. */
export async function startSharedEdge(clusterUrl = inject("clusterUrl")) {
  const databaseName = newDatabaseName();
  const logs: string[] = [];
  let core: Answerer = () => new Response(null, { status: 502 });
  const balancer = await listen((request) => core(request), { host: "127.0.0.1", port: 0 });
  const options = {
    port: 0,
    databaseUrl: databaseUrl(clusterUrl, databaseName),
    variables: {
      CORE_URL: balancer.url,
      CORE_API_KEY: edgeKey,
      STRIPE_WEBHOOK_SECRETS: `${webhookSecret},${connectWebhookSecret}`,
      ALLOWED_ORIGINS: shopOrigin,
    },
    requestsPerMinute: 1_000_000,
    onLog: (line: string) => void logs.push(line),
  } satisfies EdgeOptions;
  const worker = await startEdge(options);
  return {
    url: worker.url,
    coreUrl: balancer.url,
    clusterUrl,
    databaseName,
    options,
    logs,
    /** Starts the app on the host that the running test is about. */
    start: startEdge,
    toCore: (request: Request) => core(request),
    routeTo: (answerer: Answerer) => void (core = answerer),
    close: () => worker.close().then(() => balancer.close()),
  };
}

/** A second Worker in front of the test's core, with other settings. It ends with the test. */
export async function startOwnEdge({ options, start }: Edge, changes: Partial<EdgeOptions>) {
  const worker = await start({ ...options, ...changes, variables: { ...options.variables, ...changes.variables } });
  onTestFinished(() => worker.close());
  return worker;
}
