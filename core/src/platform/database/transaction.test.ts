import { test, times, type Shop } from "@harness/shop.ts";
import { sql } from "drizzle-orm";
import { expect } from "vitest";
import { databaseError, describeError, isOutage } from "../failures.ts";
import { lockName } from "./transaction.ts";

/** A table whose first two inserts raise. A sequence counts them, because a rollback does not undo it. */
async function failTwice({ database }: Shop, sqlState: string, when: "IMMEDIATE" | "DEFERRED") {
  await database.sql(`
    CREATE TABLE marks (); CREATE SEQUENCE tries;
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF nextval('tries') <= 2 THEN RAISE EXCEPTION 'planted' USING ERRCODE = '${sqlState}'; END IF;
      RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER planted AFTER INSERT ON marks INITIALLY ${when} FOR EACH ROW EXECUTE FUNCTION fail()`);
}

const mark = (shop: Shop) => shop.core().transact((tx) => tx.execute(sql`INSERT INTO marks DEFAULT VALUES`));

test.for(["IMMEDIATE", "DEFERRED"] as const)(
  "a serialization failure (%s) runs it all again",
  async (when, { shop }) => {
    await failTwice(shop, "40001", when);
    await mark(shop);
    expect(await shop.database.count("marks")).toBe(1);
  },
);

test("a unique violation is not retried, and is found under Drizzle's wrapping", async ({ shop }) => {
  await failTwice(shop, "23505", "IMMEDIATE");
  await expect(mark(shop)).rejects.toSatisfy((error) => databaseError(error)?.code === "23505" && !isOutage(error));
});

test("under SERIALIZABLE a unique violation gets one more try, since a wait for a lock can hide a row", async ({
  shop,
}) => {
  await shop.restart({ TRANSACTION_ISOLATION: "serializable" });
  await failTwice(shop, "23505", "IMMEDIATE");
  await expect(mark(shop)).rejects.toSatisfy((error) => databaseError(error)?.code === "23505");

  await shop.database.sql("ALTER SEQUENCE tries RESTART 2");
  await mark(shop);
  expect(await shop.database.count("marks")).toBe(1);
});

test("both sides of a real deadlock commit", async ({ shop }) => {
  const [left, right] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  let runs = 0;
  const cross = (first: string, second: string, mine: typeof left, theirs: typeof left) =>
    shop.core().transact(async (tx) => {
      runs += 1;
      lockName(tx, first);
      await tx.execute(sql`SELECT`);
      mine.resolve();
      await theirs.promise;
      lockName(tx, second);
      return first;
    });

  expect(await Promise.all([cross("a", "b", left, right), cross("b", "a", right, left)])).toEqual(["a", "b"]);
  expect(runs).toBeGreaterThan(2);
});

test("work that swallows a failed statement is not reported as committed", async ({ shop }) => {
  const swallowing = shop.core().transact((tx) => tx.execute(sql`SELECT 1 / 0`).catch(() => {}));
  await expect(swallowing).rejects.toThrow("had already failed");
});

test.for([
  { by: "PostgreSQL", failing: sql`SELECT 1 / 0`, message: "division by zero" },
  { by: "the driver", failing: sql`SELECT ${{ toPostgres: () => JSON.parse("") as unknown }}`, message: "JSON" },
])(
  "a statement that nobody waits for and $by refuses undoes its transaction",
  async ({ failing, message }, { shop }) => {
    await shop.database.sql("CREATE TABLE marks ()");
    const marking = shop.core().transact(async (tx) => {
      await tx.execute(sql`INSERT INTO marks DEFAULT VALUES`);
      tx.pipeline(tx.execute(failing).execute());
    });

    await expect(marking).rejects.toSatisfy((error) => describeError(error).includes(message));
    await mark(shop);
    expect(await shop.database.count("marks")).toBe(1);
  },
);

test("a lock that nobody waits for is held by the next statement", async ({ shop }) => {
  const { rows } = await shop.core().transact((tx) => {
    lockName(tx, "a");
    return tx.execute(sql`SELECT granted FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()`);
  });
  expect(rows).toEqual([{ granted: true }]);
});

test("a pool of two outlives failed BEGINs and a backend ended in mid-settlement", async ({ shop, stripe }) => {
  await shop.restart({ DATABASE_POOL_SIZE: "2" });
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);

  for (const _ of times(3, String)) {
    // A connection left in an aborted transaction is one on which PostgreSQL itself refuses BEGIN.
    await shop.core().db.execute(sql`BEGIN`);
    await expect(shop.core().db.execute(sql`SELECT 1 / 0`)).rejects.toThrow("Failed query");
    await expect(shop.core().transact(async () => {})).rejects.toThrow("current transaction is aborted");
  }
  const block = await shop.database.blockWrites("fulfilments");
  const cut = stripe.deliver({ types: ["checkout.session.completed"] });
  await block.reached();
  await block.cutWaiters();
  await block.release();
  const [failed] = await cut;

  expect(failed?.status).toBe(500);
  expect(await shop.database.sql("SELECT attempts, processed_at FROM stripe_events")).toEqual([
    { attempts: 0, processed_at: null },
  ]);
  expect(await stripe.resend(String(failed?.eventId))).toMatchObject([{ status: 200 }]);
  expect(await shop.state(order)).toBe("paid");
  expect(await shop.database.count("payments")).toBe(1);
});
