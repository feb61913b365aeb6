import { randomBytes } from "node:crypto";
import { day, hour } from "@harness/core.ts";
import { startOwnEdge, webhookSecret } from "@harness/edge.ts";
import { serve, startOtherStripe, startReceiver } from "@harness/servers.ts";
import { test as withShop, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { endpointEventTypes, listen, runIfDue, type Environment } from "@moneyspine/core";
import { grantRoles } from "@moneyspine/db";
import type { Stripe } from "stripe";
import { expect } from "vitest";
import { checkServer } from "./database.ts";
import { examine } from "./examine.ts";
import type { CheckName } from "./finding.ts";

/** The tests' cluster runs without fsync, and everything connects to it as its superuser. */
const usual: Partial<Record<CheckName, string>> = {
  durability: "failed",
  core_role: "warning",
  worker_role: "warning",
};

async function runDueJobs(shop: Shop): Promise<void> {
  for (const job of shop.core().jobs) await runIfDue(shop.core(), job);
}

/** `doctor` examines a shop that is at work, and returns in words each finding that is not as usual. */
const test = withShop.extend("doctor", async ({ shop }) => {
  shop.stripe.configure({ payoutSchedule: "manual" });
  const service = await shop.call(api.createWebhookEndpoint, { body: { url: (await startReceiver()).url } });
  await shop.buy();
  await runDueJobs(shop);

  async function all(changes: Environment = {}, workerUrl = shop.edge.url) {
    const environment = { ...shop.environment, ...changes };
    const { checks } = await examine({ environment, workerUrl, clock: shop.clock });
    for (const secret of [environment.STRIPE_SECRET_KEY, new URL(environment.DATABASE_URL).password]) {
      expect(JSON.stringify(checks)).not.toContain(secret.slice(-12));
    }
    return checks;
  }
  const inWords = (checks: Awaited<ReturnType<typeof all>>) =>
    Object.fromEntries(checks.map((check) => [check.name, `${check.status}: ${check.detail} ${check.remedy ?? ""}`]));
  const news = async (...given: Parameters<typeof all>) =>
    inWords(
      (await all(...given)).filter(({ name, status }) => status !== "skipped" && status !== (usual[name] ?? "ok")),
    );
  return Object.assign(news, {
    service,
    all: async (...given: Parameters<typeof all>) => inWords(await all(...given)),
  });
});

const like = (pattern: RegExp): unknown => expect.stringMatching(pattern);

/** A port of our own, on which nothing listens any more. */
async function closedUrl(): Promise<string> {
  const server = await listen(() => new Response(), { host: "127.0.0.1", port: 0 });
  await server.close();
  return server.url;
}

test("settings and the database", async ({ shop, doctor, emptyDatabase }) => {
  const alter = (change: string) =>
    shop.database.sql(`BEGIN READ WRITE; ALTER DATABASE ${shop.edge.databaseName} ${change}; COMMIT`);
  expect(await doctor()).toEqual({});

  expect(await doctor({ RETURN_URL_ORIGINS: "shop" })).toEqual({ settings: like(/^failed: RETURN_URL_ORIGINS/) });
  const wrongPassword = Object.assign(new URL(shop.database.url), { password: "not-the-right-one" }).href;
  expect(await doctor.all({ DATABASE_URL: wrongPassword })).toMatchObject({
    database: like(/^failed: .*password authentication failed/),
    jobs: like(/^skipped/),
    worker_to_core: like(/^ok/),
  });
  expect(await doctor({ DATABASE_URL: emptyDatabase.url })).toEqual({
    migrations: like(/^failed: Not applied: 0001_inbox.*moneyspine migrate/),
  });

  await alter("SET synchronous_commit = off");
  expect((await doctor.all()).durability).toMatch(/^failed: With fsync and synchronous_commit off/);
  await alter("SET neon.timeline_id = 'abc'");
  expect((await doctor.all()).durability).toMatch(/^failed: With synchronous_commit off/);
  await alter("SET default_transaction_read_only = on");
  expect(await doctor()).toEqual({
    database: like(/^failed: .* is read-only/),
    worker_to_database: like(/^failed: .*25006/),
  });
  await alter("RESET ALL");

  await shop.database.sql("INSERT INTO schema_migrations VALUES ('9999_later', '')");
  expect(await doctor()).toEqual({ migrations: like(/^failed: Migration 9999_later .* no such migration/) });
});

test("a PostgreSQL that is too old", () => {
  const server = {
    database: "shop",
    role: "core",
    readOnly: false,
    fsync: true,
    synchronousCommit: true,
    onNeon: false,
  };

  expect([14, 15].map((version) => checkServer({ ...server, version }).status)).toEqual(["failed", "ok"]);
});

test("roles with too much or too little", async ({ shop, doctor }) => {
  const { sql, url } = shop.database;
  const password = randomBytes(16).toString("hex");
  const [core, worker] = [`core_${shop.edge.databaseName}`, `worker_${shop.edge.databaseName}`];
  await grantRoles(url, { core: { name: core, password }, worker: { name: worker, password } });
  const urlOf = (username: string) => Object.assign(new URL(url), { username, password }).href;
  const edge = await startOwnEdge(shop.edge, { databaseUrl: urlOf(worker) });
  const findings = () => doctor.all({ DATABASE_URL: urlOf(core) }, edge.url);
  expect(await doctor.all()).toMatchObject({ core_role: like(/superuser/), worker_role: like(/superuser/) });
  expect(await findings()).toMatchObject({ core_role: like(/^ok/), worker_role: like(/^ok/) });

  await sql(`
    ALTER ROLE ${core} CREATEROLE REPLICATION;
    GRANT pg_read_server_files TO ${core};
    ALTER TABLE leases OWNER TO ${core};
    GRANT SET ON PARAMETER session_replication_role TO ${core};
    GRANT CREATE, TEMPORARY ON DATABASE ${shop.edge.databaseName} TO ${core};
    GRANT SELECT (body) ON stripe_events TO ${worker}`);
  expect(await findings()).toMatchObject({
    core_role: like(
      /^warning: .*make roles.*replicate.*files.*disable triggers.*skip triggers.*create tables.*temporary.*TRUNCATE on leases/,
    ),
    worker_role: like(/^warning: .* has SELECT on stripe_events\.body\./),
  });

  await sql(`REVOKE DELETE ON maintenance FROM ${core}; REVOKE UPDATE ON stripe_events FROM ${worker}`);
  expect(await findings()).toMatchObject({
    core_role: like(/^failed: .* lacks DELETE on maintenance\. Run `moneyspine roles`/),
    worker_to_database: like(/^failed: .*42501.*moneyspine roles/),
  });
});

test("Stripe's key, and the encryption key", async ({ shop, stripe, doctor, database }) => {
  const keyOf = async (secretKey: string, accountId?: string) => ({
    STRIPE_SECRET_KEY: secretKey,
    STRIPE_API_URL: (await startOtherStripe({ secretKey, accountId })).url,
  });

  expect(await doctor({ STRIPE_SECRET_KEY: "sk_test_revoked" })).toEqual({
    stripe_account: like(/^failed: Stripe refuses/),
  });
  expect(await doctor({ STRIPE_API_URL: await closedUrl() })).toEqual({
    stripe_account: like(/^failed: .*not answer/),
  });
  expect(await doctor(await keyOf("sk_test_other", "acct_other"))).toEqual({
    stripe_account: like(/^failed: The key is for acct_other in test mode/),
  });
  expect(await doctor(await keyOf("sk_live_same", stripe.accountId))).toEqual({
    stripe_account: like(/^failed: .* live mode, but the database belongs to .* test mode/),
  });

  expect(await doctor({ APP_DATA_ENCRYPTION_KEY: randomBytes(32).toString("base64") })).toEqual({
    encryption_key: like(/^failed: APP_DATA_ENCRYPTION_KEY: is not the key/),
  });

  expect(await doctor({ DATABASE_URL: database.url })).toEqual({
    stripe_account: like(/^failed: No core has started/),
    worker_to_database: like(/^failed: It records events in another database/),
  });
  expect([await database.count("installation"), await shop.database.count("installation")]).toEqual([0, 1]);
});

test("a restricted key's permissions", async ({ stripe, doctor }) => {
  stripe.denyPermissions(["payout_read", "charge_write", "webhook_read"]);
  expect(await doctor()).toEqual({
    stripe_permissions: like(/^failed: The key lacks Charges and Refunds: Write; Payouts: Read\./),
    stripe_endpoint: like(/^warning: The key may not read/),
  });

  stripe.grantPermissions();
  stripe.denyPermissions(["transfer_write", "balance_settings_read"]);
  expect(await doctor()).toEqual({
    stripe_permissions: like(/^warning: The key lacks Transfers: Write \(for sellers\)/),
  });
});

test("the payout schedule", async ({ stripe, doctor }) => {
  stripe.configure({ payoutSchedule: "automatic" });
  expect(await doctor()).toEqual({ payout_schedule: like(/^warning: Payouts to your bank are daily.*manual/) });
  stripe.configure({ minimumBalance: 50_000 });
  expect(await doctor.all()).toMatchObject({ payout_schedule: like(/^ok: .*leave 500\.00 EUR/) });
});

test("Stripe's endpoint", async ({ shop, stripe, doctor }) => {
  const { webhookEndpoints } = shop.sdk.v1;
  const url = `${shop.edge.url}/webhooks/stripe`;
  const needed = endpointEventTypes(shop.core()).account as Stripe.WebhookEndpointCreateParams.EnabledEvent[];

  stripe.clearEndpoints();
  stripe.setEndpoint({ url, secret: webhookSecret, connect: true });
  stripe.setEndpoint({ url: `${(await startReceiver()).url}/webhooks/stripe`, secret: "whsec_another_app" });
  expect(await doctor()).toEqual({ stripe_endpoint: like(/^failed: Stripe has no endpoint.*refund\.failed/) });

  const { id } = await webhookEndpoints.create({
    url,
    enabled_events: needed.filter((type) => type !== "refund.failed"),
  });
  expect(await doctor()).toEqual({ stripe_endpoint: like(/^failed: we_\w+ does not send refund\.failed\./) });

  await webhookEndpoints.update(id, { enabled_events: needed });
  expect(await doctor()).toEqual({});
  expect(await doctor({ FORWARD_STRIPE_EVENTS: "invoice.upcoming" })).toEqual({
    stripe_endpoint: like(/does not send invoice\.upcoming\./),
  });

  await webhookEndpoints.update(id, { disabled: true });
  expect(await doctor()).toEqual({ stripe_endpoint: like(/^failed: we_\w+ is disabled/) });

  stripe.fail({ method: "GET", path: "/v1/webhook_endpoints", as: "rate_limit" });
  expect(await doctor()).toEqual({ stripe_endpoint: like(/^failed: It could not be checked/) });
});

test("a signing secret that the Worker does not have", async ({ shop, stripe, doctor }) => {
  const url = `${shop.edge.url}/webhooks/stripe`;
  stripe.setEndpoint({ url, secret: "whsec_rolled" });
  for (let sales = 0; sales < 3; sales++) await shop.buy();
  await shop.runJobs("backfill_events");
  expect(await doctor()).toEqual({ stripe_deliveries: like(/^failed: .*STRIPE_WEBHOOK_SECRETS/) });

  stripe.setEndpoint({ url, secret: webhookSecret });
  await shop.buy();
  expect(await doctor()).toEqual({});
});

test("the Worker and its route to the core", async ({ shop, doctor }) => {
  const misset = await startOwnEdge(shop.edge, { variables: { CORE_ACCESS_CLIENT_ID: "worker.access" } });
  const cutOff = await startOwnEdge(shop.edge, { variables: { CORE_URL: await closedUrl() } });
  const workerAt = async (url: string) => (await doctor({}, url)).worker;

  expect(await workerAt(await closedUrl())).toMatch(/^failed: .* did not answer/);
  expect(await workerAt(shop.edge.coreUrl)).toMatch(/^failed: .* is not ours/);
  expect(await workerAt(await serve(() => new Response(null, { status: 429 })))).toMatch(/^failed: .* too often/);
  expect(await workerAt(misset.url)).toMatch(/^failed: CORE_ACCESS_CLIENT_SECRET: is not set/);
  expect((await doctor({}, cutOff.url)).worker_to_core).toMatch(/^failed: It cannot reach the core/);

  await shop.database.sql("UPDATE api_keys SET revoked_at = now() WHERE name = 'Worker'");
  expect(await doctor()).toEqual({ worker_to_core: like(/^failed: .*refuses the Worker's key.*--scopes edge/) });
  shop.edge.routeTo(() => Response.redirect(`${shop.edge.coreUrl}/sign-in`, 302));
  expect(await doctor()).toEqual({ worker_to_core: like(/^failed: .*302.*Cloudflare Access/) });
  shop.edge.routeTo(() => new Response(null, { status: 502 }));
  expect(await doctor()).toEqual({ worker_to_core: like(/^failed: .*502.*tunnel/) });
});

test("work that is not getting done", async ({ shop, stripe, doctor }) => {
  shop.clock.advance(hour / 2);
  expect(await doctor()).toEqual({ jobs: like(/^failed: Overdue: retry_events(?!.*reconcile)/) });
  await runDueJobs(shop);
  expect(await doctor()).toEqual({});

  await stripe.pay((await shop.checkOut()).session);
  await shop.database.breakInserts("payments");
  await stripe.deliver({ types: ["checkout.session.completed"] });
  // The Worker stamps an event with the wall clock, which this shop's is half an hour ahead of.
  expect((await doctor()).inbox).toMatch(/^failed: Waiting: 1, the oldest for 3\d minutes/);
  for (let step = 0; step < 4; step++) await shop.pass(day, "retry_events");
  await shop.call(api.setMaintenance, { body: { on: true, reason: "Looking into it" } });
  await shop.call(api.disableWebhookEndpoint, { params: { id: doctor.service.id } });
  await shop.database.sql("DELETE FROM job_runs");

  expect(await doctor()).toEqual({
    inbox: like(/^failed: Dead letters: 1\./),
    jobs: like(/^failed: No job has ever run/),
    fulfilment: like(/^warning: No service/),
    notices: like(/^warning: Open: delivery_failed \(1\), event_dead_lettered \(1\)\./),
    maintenance: like(/^warning: .*maintenance off/),
  });
});
