import { randomBytes } from "node:crypto";
import { runCommand } from "@harness/command.ts";
import { day, isolationLevels } from "@harness/core.ts";
import type { Database } from "@harness/database.ts";
import { startOwnEdge, webhookSecret } from "@harness/edge.ts";
import { expectReceived, goods, publishGig, seats } from "@harness/marketplace.ts";
import { test } from "@harness/shop.ts";
import { runSql } from "@harness/sql.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import { grantRoles, workerColumns } from "@moneyspine/db";
import { expect } from "vitest";

const denied = { code: "42501" };

/** Roles belong to the cluster, which the tests share. */
function newLogin({ url }: Database, purpose: string) {
  const [name, password] = [`${purpose}_${randomBytes(6).toString("hex")}`, randomBytes(16).toString("hex")];
  const own = Object.assign(new URL(url), { username: name, password }).href;
  return { name, password, url: own, sql: (text: string) => runSql(own, text) };
}

async function withRoles(database: Database) {
  const roles = { core: newLogin(database, "core"), worker: newLogin(database, "worker") };
  await grantRoles(database.url, roles);
  return roles;
}

test.for(isolationLevels)(
  "the Worker and the core do their work under their roles (%s)",
  async (isolation, { shop }) => {
    const { core, worker } = await withRoles(shop.database);
    await shop.restart({ DATABASE_URL: core.url, TRANSACTION_ISOLATION: isolation });
    const edge = await startOwnEdge(shop.edge, { databaseUrl: worker.url });
    shop.stripe.clearEndpoints();
    shop.stripe.setEndpoint({ url: `${edge.url}/webhooks/stripe`, secret: webhookSecret });

    await shop.seller("potter");
    await shop.refund(await shop.buy({ lines: [goods("potter", 5000)] }), { currency: "EUR", amount_minor: 1000 });
    await publishGig(shop);
    await shop.buy(seats(2));
    await shop.pay(await shop.orderTopUp(3000));
    await shop.plan("pro", 2000);
    expect((await shop.buy({ lines: [{ sku: "pro" }] })).wallet_minor).toBe(2000);
    await shop.pass(8 * day);
    const deliveries = await shop.stripe.deliver({ copies: 2 });

    expect(new Set(deliveries.map(({ status }) => status))).toEqual(new Set([200]));
    await expectReceived(shop, "potter", 3600);
    expect(shop.logs.filter((line) => line.includes("42501"))).toEqual([]);
  },
);

test("the core can change no schema, skip no trigger and shadow no table", async ({ database }) => {
  const { core } = await withRoles(database);

  for (const statement of [
    "ALTER TABLE ledger_entries DISABLE TRIGGER USER",
    "DROP TRIGGER ledger_entries_append_only ON ledger_entries",
    "SET session_replication_role = replica",
    "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'",
    "CREATE TRIGGER mine BEFORE INSERT ON orders EXECUTE FUNCTION refuse_change()",
    "CREATE TABLE mine ()",
    "CREATE SCHEMA mine",
    "CREATE TEMPORARY TABLE ledger_entries ()",
    "TRUNCATE leases",
    "DELETE FROM schema_migrations",
  ]) {
    await expect(core.sql(statement), statement).rejects.toMatchObject(denied);
  }
});

test("the Worker reaches no other table, reads no body and finishes no event", async ({ database }) => {
  const { worker } = await withRoles(database);
  const reached = await database.sql(
    "SELECT DISTINCT table_name FROM information_schema.column_privileges WHERE grantee IN ($1, 'PUBLIC') AND table_schema = 'public'",
    [worker.name],
  );

  expect(reached).toEqual([{ table_name: "stripe_events" }]);
  for (const statement of [
    "SELECT FROM ledger_entries",
    "DELETE FROM leases",
    "SELECT body FROM stripe_events",
    "UPDATE stripe_events SET processed_at = now(), outcome = 'ignored'",
    "INSERT INTO stripe_events (processed_at) VALUES (now())",
    "DELETE FROM stripe_events",
    "CALL assert_tables(true, 'orders')",
  ]) {
    await expect(worker.sql(statement), statement).rejects.toMatchObject(denied);
  }
});

test("the Worker needs every right that it has", async ({ shop }) => {
  const { worker } = await withRoles(shop.database);
  const edge = await startOwnEdge(shop.edge, { databaseUrl: worker.url });
  const deliver = async () => (await postWebhook(edge, madeUpEvent("customer.updated", {}))).status;

  for (const [privilege, columns] of Object.entries(workerColumns)) {
    for (const right of columns.map((column) => `${privilege} (${column}) ON stripe_events`)) {
      await shop.database.sql(`REVOKE ${right} FROM ${worker.name}`);
      expect(await deliver(), right).toBe(500);
      await shop.database.sql(`GRANT ${right} TO ${worker.name}`);
    }
  }
  expect(await deliver()).toBe(200);
});

test("what a later migration adds works for the core at once, and stays closed to the Worker", async ({ shop }) => {
  const { core, worker } = await withRoles(shop.database);
  await shop.database.sql(`
    CREATE TABLE later (id bigserial PRIMARY KEY, source text);
    CREATE FUNCTION note(source text) RETURNS void LANGUAGE sql AS 'INSERT INTO later (source) VALUES ($1)';
    CREATE FUNCTION note_table() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM note(TG_TABLE_NAME); RETURN NULL; END';
    CREATE FUNCTION note_event() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = public
      AS 'BEGIN PERFORM note(TG_TABLE_NAME); RETURN NULL; END';
    CREATE TRIGGER noted AFTER INSERT ON orders EXECUTE FUNCTION note_table();
    CREATE TRIGGER noted AFTER INSERT ON stripe_events EXECUTE FUNCTION note_event()`);
  await shop.restart({ DATABASE_URL: core.url });
  const edge = await startOwnEdge(shop.edge, { databaseUrl: worker.url });

  await shop.order();
  await postWebhook(edge, madeUpEvent("customer.updated", {}));

  expect(await core.sql("DELETE FROM later RETURNING source")).toEqual([
    { source: "orders" },
    { source: "stripe_events" },
  ]);
  for (const statement of ["SELECT FROM later", "SELECT nextval('later_id_seq')", "SELECT note('mine')"]) {
    await expect(worker.sql(statement), statement).rejects.toMatchObject(denied);
  }
});

test("running it again takes back what was added, and changes a password only if given one", async ({ database }) => {
  const { core, worker } = await withRoles(database);
  await database.sql(`GRANT SELECT ON orders TO PUBLIC; GRANT SELECT (body) ON stripe_events TO ${worker.name}`);
  const password = randomBytes(16).toString("hex");

  await grantRoles(database.url, { core: { name: core.name, password }, worker: { name: worker.name } });

  await expect(worker.sql("SELECT FROM orders")).rejects.toMatchObject(denied);
  await expect(worker.sql("SELECT body FROM stripe_events")).rejects.toMatchObject(denied);
  await expect(core.sql("SELECT")).rejects.toMatchObject({ code: "28P01" });
  expect(await runSql(Object.assign(new URL(core.url), { password }).href, "SELECT FROM orders")).toEqual([]);
});

test("it changes nothing where it could not keep its promise, and says why", async ({ database, emptyDatabase }) => {
  const { core, worker } = await withRoles(database);
  const fresh = newLogin(database, "fresh");
  const refusal = (url: string, roles: Partial<Parameters<typeof grantRoles>[1]>, message: string) =>
    expect(grantRoles(url, { core: fresh, worker, ...roles })).rejects.toThrow(message);

  await refusal(emptyDatabase.url, {}, "Run `moneyspine migrate` first");
  await refusal(core.url, {}, "the tables belong to moneyspine");
  await refusal(database.url, { core: { name: fresh.name } }, "CORE_DATABASE_PASSWORD: is needed");
  await refusal(database.url, { core: { name: "moneyspine" } }, "moneyspine still is a superuser");
  await database.sql(`GRANT pg_read_all_data TO ${worker.name}`);
  await refusal(database.url, {}, `${worker.name} still has SELECT on`);

  expect(await database.count(`pg_roles WHERE rolname = '${fresh.name}'`)).toBe(0);
});

test("a bad name or password is misuse, and the password is not repeated", async ({ database }) => {
  const environment = { DATABASE_URL: database.url, WORKER_DATABASE_PASSWORD: "hunter2" };
  const [name, password] = await Promise.all([
    runCommand(["roles", "--core", "a; DROP"], environment),
    runCommand(["roles"], environment),
  ]);

  expect(name).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("core: must be a role's name") });
  expect(password).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("WORKER_DATABASE_PASSWORD: must be") });
  expect(password.stderr).not.toContain("hunter2");
});
