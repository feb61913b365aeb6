import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { apiCaller } from "@moneyspine/cli/api-caller";
import { migrationsDirectory } from "@moneyspine/cli/paths";
import { openMigratedStore } from "@moneyspine/cli/service";
import { freePorts } from "@moneyspine/cli/stack/plan";
import { startPostgres } from "@moneyspine/cli/stack/postgres";
import * as api from "@moneyspine/contract/api";
import { composeCore, coreSettings, createApiKey, readSettings } from "@moneyspine/core";
import { migrate, readMigrations } from "@moneyspine/db";
import { startSimulator } from "@moneyspine/stripe-sim";
import { unlimitedCalls } from "../harness/core.ts";
import { runSql } from "../harness/sql.ts";
import { inFlight } from "./measure.ts";

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
export type Rig = Awaited<ReturnType<typeof openRig>>;

export const shopUrl = "https://shop.example.com";

/** A private PostgreSQL whose commits are durable. Only its memory and the size of its log differ from the defaults. */
export async function startCluster() {
  const directory = await mkdtemp(join(tmpdir(), "moneyspine-bench-"));
  const { url, close } = await startPostgres({
    directory,
    port: await freePorts(),
    password: randomBytes(16).toString("hex"),
    settings: { fsync: "on", synchronous_commit: "on", shared_buffers: "1GB", max_wal_size: "8GB" },
  });
  process.once("exit", () => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }));
  return {
    directory,
    async createDatabase(name: string): Promise<string> {
      await runSql(url, `CREATE DATABASE ${name}`);
      return new URL(name, url).href;
    },
    [Symbol.asyncDispose]: close,
  };
}

/** A database, a Stripe and a core in this process, with one seller and one service that takes `order.paid`. */
export async function openRig(cluster: Cluster, name: string, more: Record<string, string> = {}) {
  const databaseUrl = await cluster.createDatabase(name);
  await migrate(databaseUrl, await readMigrations(migrationsDirectory));
  const stripe = await startSimulator({ secretKey: "sk_test_bench", autoDeliver: false });
  const environment = {
    DATABASE_URL: databaseUrl,
    DATABASE_POOL_SIZE: String(inFlight),
    STRIPE_SECRET_KEY: "sk_test_bench",
    STRIPE_API_URL: stripe.url,
    ...unlimitedCalls,
    APP_DATA_ENCRYPTION_KEY: randomBytes(32).toString("base64"),
    RETURN_URL_ORIGINS: shopUrl,
    ...more,
  };
  const settings = readSettings(coreSettings, { ...environment, LOG_LEVEL: "warn" });
  const core = await composeCore(await openMigratedStore(settings, process.stderr), settings);
  const newKey = async (scope: "all" | "edge") =>
    (await core.transact((tx) => createApiKey(tx, randomBytes, { name: scope, scopes: [scope] }, "cli:bench"))).secret;
  const apiKey = await newKey("all");
  const call = apiCaller("http://core", apiKey, core.app.fetch);

  const { id: account } = stripe.createConnectedAccount({ country: "DE" });
  await call(api.saveSeller, {
    params: { external_id: "seller" },
    body: { commission_percent: "10", stripe_account_id: account },
  });
  // Deliveries are queued and never sent.
  await call(api.createWebhookEndpoint, { body: { url: `${stripe.url}/unused`, event_types: ["order.paid"] } });

  const sql = (text: string, values?: unknown[]) => runSql(databaseUrl, text, values);
  return {
    cluster,
    environment,
    stripe,
    core,
    call,
    apiKey,
    newKey,
    sql,
    count: async (from: string) => Number((await sql(`SELECT count(*) FROM ${from}`))[0]?.count),
    [Symbol.asyncDispose]: () => core.close().then(() => stripe.close()),
  };
}

/** Puts an event on sale, with one ticket type that never sells out. */
export async function publishSeats({ call }: Rig): Promise<void> {
  const params = { external_id: "gig" };
  const seats = { sku: "seat", name: "Seat", unit_amount_minor: 2000, capacity: 1_000_000 };
  const body = { seller: "seller", name: "Gig", currency: "EUR", starts_at: "2999-01-01T20:00:00Z" };
  await call(api.saveTicketedEvent, { params, body: { ...body, ticket_types: [seats] } });
  await call(api.publishTicketedEvent, { params });
}

export const seatFor = (customer: string) => ({ customer, currency: "EUR", lines: [{ sku: "seat" }] });

/** A seller's goods with tax, which settle in four legs: clearing, the seller, commission and tax. */
export const saleTo = (customer: string) => ({
  customer,
  currency: "EUR",
  buyer: { email: "buyer@example.com" },
  lines: [
    {
      sku: "mug",
      name: "Mug",
      unit_amount_minor: 11_900,
      seller: "seller",
      tax: { percent: "19", country: "DE", inclusive: true },
    },
  ],
});
