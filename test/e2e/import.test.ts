import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { runCommand, scratchDirectory, serveCore, startCommand } from "@harness/command.ts";
import { test } from "@harness/database.ts";
import { otherIntegration } from "@harness/other-integration.ts";
import * as api from "@moneyspine/contract/api";
import { allPermissions, startSimulator } from "@moneyspine/stripe-sim";
import Stripe from "stripe";
import { expect, onTestFinished } from "vitest";
import { apiCaller } from "../../packages/cli/src/api-caller.ts";

const key = "rk_test_readsOnlyAndIsNeverStored";

/** The permissions that docs/import.md lists. */
const listed = [
  "accounts_kyc_basic_read",
  "application_fee_read",
  "balance_read",
  "balance_transaction_source_read",
  "checkout_session_read",
  "connected_account_read",
  "dispute_read",
  "invoice_read",
  "tax_rate_read",
  "transfer_read",
];

async function openAccount(transactions: number) {
  const stripe = await startSimulator({ secretKey: key, autoDeliver: false });
  onTestFinished(() => stripe.close());
  const history = stripe.generateHistory({ transactions, days: 300, sellers: 10, seed: 2 });
  const sdk = new Stripe(key, { host: "127.0.0.1", port: stripe.port, protocol: "http", telemetry: false });
  const directory = join(await scratchDirectory(), "books");
  const environment = { STRIPE_SECRET_KEY: key, STRIPE_API_URL: stripe.url };
  const allowOnlyReads = () => stripe.denyPermissions(allPermissions.filter((id) => !listed.includes(id)));
  return { stripe, sdk, history, directory, data: ["--data", directory], environment, allowOnlyReads };
}

const filesIn = (directory: string) =>
  readdirSync(directory, { recursive: true, encoding: "utf8" })
    .map((name) => join(directory, name))
    .filter((path) => statSync(path).isFile());

test("a read-only key and one command give books that tie, through a kill and a rate limit", async () => {
  const { stripe, history, directory, data, environment, allowOnlyReads } = await openAccount(5000);
  allowOnlyReads();
  const killed = startCommand(["import", ...data, "--exit"], environment);
  await killed.printed(/Booking/, "stderr");
  await killed.stop("SIGKILL");

  stripe.fail({ method: "GET", path: "/v1/account", as: "rate_limit", times: 2 });
  stripe.fail({ method: "GET", path: "/v1/balance_transactions", as: "rate_limit", times: 3 });
  const resumed = await runCommand(["import", ...data, "--exit", "--json"], environment);
  const summary = JSON.parse(resumed.stdout) as { booked: number; totals: { count: number }[] };
  expect([resumed.exitCode, summary]).toMatchObject([0, { clean: true, read_only: true, seller_count: 10 }]);
  expect(summary.totals.reduce((total, { count }) => total + count, 0)).toBe(history.transactions);
  expect(summary.booked).toBeLessThan(history.transactions);
  expect(new Set(stripe.requests().map(({ method }) => method))).toEqual(new Set(["GET"]));
  expect(stripe.requests().length).toBeLessThan(history.transactions / 20);

  // Each of these starts the database or shares it, and the last stops it.
  const [check, leaks, journal] = await Promise.all(
    [["check"], ["books", "report", "leaks"], ["export"]].map((command) => runCommand([...command, ...data])),
  );
  expect([check?.exitCode, leaks?.exitCode, journal?.exitCode]).toEqual([0, 0, 0]);
  for (const { id } of history.leaks) expect(leaks?.stdout).toContain(id);
  expect(existsSync(join(directory, "postgres/cluster/postmaster.pid"))).toBe(false);
  expect(filesIn(directory).filter((path) => readFileSync(path).includes(key))).toEqual([]);
});

test("--follow keeps the books current beside the console and other commands", async () => {
  const { stripe, data, environment, allowOnlyReads } = await openAccount(300);
  allowOnlyReads();
  const following = startCommand(["import", ...data, "--follow"], environment);
  const [, link = ""] = await following.printed(/The books tie to Stripe[^]*Console: (\S+)/);
  const cookie = String((await fetch(link, { redirect: "manual" })).headers.get("set-cookie")?.split(";")[0]);
  const overview = async () => (await fetch(new URL("/console", link), { headers: { cookie } })).text();
  await expect.poll(overview).toContain("Yes. The books balance and tie to Stripe.");

  stripe.topUp(1234);
  await following.printed(/Booked 1 more/, "stderr");
  expect((await runCommand(["export", ...data])).stdout).toContain("12.34");
  expect(
    (await runCommand(["reconcile", ...data], { ...environment, RETURN_URL_ORIGINS: "https://shop.example.com" }))
      .exitCode,
  ).toBe(0);
  expect((await runCommand(["import", ...data], environment)).stderr).toContain("is in use");
  expect((await following.stop()).exitCode).toBe(0);
});

test("missing permissions are named, and bad input makes nothing", async ({ emptyDatabase }) => {
  const { stripe, directory, data, environment } = await openAccount(300);
  const run = (args: string[], settings = {}) =>
    runCommand(["import", ...data, "--exit", ...args], { ...environment, ...settings });
  expect(await run([], { STRIPE_SECRET_KEY: "" })).toMatchObject({
    exitCode: 2,
    stderr: "STRIPE_SECRET_KEY: is not set\n",
  });
  expect(await run(["--since", "last week"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--since"),
  });
  expect(existsSync(directory)).toBe(false);
  await emptyDatabase.sql("CREATE TABLE users ()");
  expect((await run([], { DATABASE_URL: emptyDatabase.url })).stderr).toContain("another program's tables");
  expect(await emptyDatabase.count("pg_tables WHERE schemaname = 'public'")).toBe(1);

  stripe.denyPermissions(["invoice_read", "balance_transaction_source_read"]);
  expect(await run([])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("Balance Transaction Sources: Read, Invoices: Read"),
  });
  stripe.grantPermissions();
  expect(await run(["--since", "2962"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("future") });
  const since = new Date(Date.now() - 100 * 86_400_000).toISOString().slice(0, 10);
  expect(await run(["--since", since])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining(`since ${since}`),
  });
});

test("a database that an import made moves no money until writes are on, whatever the key may do", async ({
  emptyDatabase,
}) => {
  const { stripe, sdk, data, environment } = await openAccount(100);
  const sale = await otherIntegration({ stripe, sdk }).sell();
  const sent = stripe.requests().length;
  expect(
    (await runCommand(["import", ...data, "--exit"], { ...environment, DATABASE_URL: emptyDatabase.url })).exitCode,
  ).toBe(0);

  const created = await runCommand(["keys", "create", "--name", "shop", "--scopes", "all", ...data, "--json"]);
  const { secret } = JSON.parse(created.stdout) as { secret: string };
  const { encryptionKey } = JSON.parse(readFileSync(join(String(data[1]), "import.json"), "utf8")) as {
    encryptionKey: string;
  };
  const core = await serveCore({
    ...environment,
    DATABASE_URL: emptyDatabase.url,
    APP_DATA_ENCRYPTION_KEY: encryptionKey,
    RETURN_URL_ORIGINS: "https://shop.example.com",
  });
  const call = apiCaller(core.url, secret);
  const refund = () => call(api.refundImportedSale, { params: { id: sale.id }, body: { reason: "Returned" } });
  await call(api.saveSeller, { params: { external_id: "new" }, body: { commission_percent: "10" } });
  for (const write of [
    refund,
    () =>
      call(api.createOrder, { body: { currency: "EUR", lines: [{ sku: "a", name: "A", unit_amount_minor: 500 }] } }),
    () => call(api.createPayoutAccount, { params: { external_id: "new" }, body: { country: "DE" } }),
  ])
    await expect(write()).rejects.toMatchObject({ code: "read_only" });
  expect(
    stripe
      .requests()
      .slice(sent)
      .filter(({ method }) => method !== "GET"),
  ).toEqual([]);

  expect((await runCommand(["writes", "on", "--reason", "Switching today", ...data])).stdout).toBe("Writes are on.\n");
  expect(await refund()).toMatchObject({ refundable_minor: 0 });
});
