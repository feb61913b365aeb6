import { randomBytes } from "node:crypto";
import { createApiKey, type Environment } from "@moneyspine/core";
import { startSimulator } from "@moneyspine/stripe-sim";
import Stripe from "stripe";
import { movableClock, openCore, unlimitedCalls } from "./core.ts";
import { createDatabase } from "./database.ts";
import { edgeKeyBytes, shopOrigin, webhookSecret, type Edge } from "./edge.ts";

export type System = Awaited<ReturnType<typeof startSystem>>;

/** The data that an earlier release left, to start from. */
export interface Earlier {
  now: Date;
  stateFile: string;
  /** Fills an empty database and migrates it. */
  restore(databaseUrl: string): Promise<void>;
}

/** A database, a Stripe and a core of a test's own, behind the Worker. Stripe delivers nothing until it is told to. */
export async function startSystem(edge: Edge, stripeKey: string, earlier?: Earlier) {
  const clock = movableClock();
  const logs: string[] = [];
  const database = await createDatabase({
    name: edge.databaseName,
    clusterUrl: edge.clusterUrl,
    template: earlier && "template0",
  });
  if (earlier) clock.advance((earlier.now.getTime() - Date.now()) / 1000);
  await earlier?.restore(database.url);
  const stripe = await startSimulator({
    secretKey: stripeKey,
    now: () => clock.now(),
    autoDeliver: false,
    stateFile: earlier?.stateFile,
  });
  stripe.setEndpoint({ url: `${edge.url}/webhooks/stripe`, secret: webhookSecret });
  const environment = {
    DATABASE_URL: database.url,
    STRIPE_SECRET_KEY: stripeKey,
    STRIPE_API_URL: stripe.url,
    ...unlimitedCalls,
    APP_DATA_ENCRYPTION_KEY: Buffer.alloc(32, 1).toString("base64"),
    RETURN_URL_ORIGINS: shopOrigin,
  };
  let core = await openCore(environment, clock, logs);
  edge.routeTo((request) => core.app.fetch(request));
  edge.logs.length = 0;
  const apiKey = await core.transact(async (tx) => {
    if (!earlier) await createApiKey(tx, () => edgeKeyBytes, { name: "Worker", scopes: ["edge"] }, "cli:test");
    return (await createApiKey(tx, randomBytes, { name: "shop", scopes: ["all"] }, "cli:test")).secret;
  });

  async function runJobs(...names: string[]): Promise<void> {
    for (const job of core.jobs) {
      if (names.length === 0 || names.includes(job.name)) await job.run({ lastSuccessAt: null });
    }
  }

  return {
    clock,
    database,
    stripe,
    /** Calls the simulator as another app on the same account would. */
    sdk: new Stripe(stripeKey, { host: "127.0.0.1", port: stripe.port, protocol: "http", telemetry: false }),
    edge,
    environment,
    apiKey,
    logs,
    core: () => core,
    runJobs,

    /** Moves the clock, then runs the jobs named, or else all of them. */
    async pass(seconds: number, ...jobNames: string[]): Promise<void> {
      clock.advance(seconds);
      await runJobs(...jobNames);
    },

    /** Keeps the cores that run as real processes from starting a job. */
    async postponeJobs(...names: string[]): Promise<void> {
      await database.sql("INSERT INTO job_runs (name, next_run_at) SELECT unnest($1::text[]), 'infinity'", [names]);
    },

    /** Replaces the core with one that has these settings. */
    async restart(settings: Environment): Promise<void> {
      const stopped = core;
      core = await openCore({ ...environment, ...settings }, clock, logs);
      await stopped.close();
    },

    async close(): Promise<void> {
      await stripe.close();
      await database.drop();
      await core.close();
    },
  };
}
