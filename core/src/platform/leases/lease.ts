import { leases } from "@moneyspine/db";
import { and, eq, sql, type SQL } from "drizzle-orm";
import { addSeconds } from "../clock.ts";
import type { Queries } from "../database/pool.ts";
import { prepared, type Given } from "../database/prepared.ts";
import type { Transact, Tx } from "../database/transaction.ts";
import { Outage } from "../failures.ts";
import type { ConfiguredStore, Store } from "../store.ts";

/** Another core or request has the lease. */
export class Busy extends Outage {
  override name = "Busy";
}

/** Proves, inside a transaction, that the lease is still ours, and keeps it until that transaction ends. */
export type HoldLease = (tx: Tx) => Promise<void>;

const pausesMilliseconds = [10, 20, 40, 80, 150, 200, 250, 250, 500, 500, 500, 500, 1000, 1000];

/**
 * Repeats `ask` for about five seconds while it answers null. A holder usually needs one call to Stripe. For the first
 * second, the database is not asked again about a lease that this process holds. `ask` may name the one it waits for.
 */
export async function waitUntilFree<T>(
  { clock, leasesHeld }: Store,
  subject: string,
  ask: (waitFor: (lease: string) => void) => Promise<T | null>,
): Promise<T> {
  let awaited = subject;
  for (const [index, pause] of pausesMilliseconds.entries()) {
    const isHeldHere = index > 0 && pause < 500 && leasesHeld.has(awaited);
    const taken = isHeldHere ? null : await ask((lease) => (awaited = lease));
    if (taken !== null) return taken;
    await clock.sleep(pause);
  }
  throw new Busy(`${subject} is being worked on elsewhere`);
}

const ours = ({ subject, token }: Given<"subject" | "token">) =>
  and(eq(leases.subject, subject), eq(leases.token, token));

/** For a statement that finds the subjects itself: a table `leased` of those that were free and are now taken. */
export const takeLeases = (db: Queries, subjects: SQL, given: Record<"token" | "expiresAt" | "now", unknown>) =>
  db.$with("leased", {}).as(sql`
    INSERT INTO leases (subject, token, expires_at)
    SELECT subject, ${given.token}, ${given.expiresAt} FROM (${subjects}) AS wanted (subject)
    ON CONFLICT (subject) DO UPDATE SET token = excluded.token, expires_at = excluded.expires_at
      WHERE leases.expires_at <= ${given.now}
    RETURNING subject`);

const take = prepared((db, given: Given<"subject" | "token" | "expiresAt" | "now">) =>
  db
    .with(takeLeases(db, sql`SELECT ${given.subject}::text`, given))
    .select()
    .from(sql`leased`),
);

const renew = prepared((db, given: Given<"subject" | "token" | "expiresAt">) =>
  db.update(leases).set({ expiresAt: given.expiresAt }).where(ours(given)),
);

const giveBack = prepared((db, given: Given<"subject" | "token">) => db.delete(leases).where(ours(given)));

export type Lease = ReturnType<typeof newLease>;

/**
 * The right to work on `subject` while calling out, with no lock held meanwhile. A dead holder's lease lapses.
 * A slow holder may lose it the same way, so each of its transactions begins with `hold`: a stale read never commits.
 */
export function newLease(
  { db, clock, settings, log, newId, leasesHeld }: ConfiguredStore,
  subject: string,
  token = newId("lease"),
) {
  const expiry = (now: Date) => addSeconds(now, settings.LEASE_SECONDS);
  let isGivenBack = false;

  const hold: HoldLease = async (tx) => {
    const held = await renew(tx, { subject, token, expiresAt: expiry(tx.now) });
    if (held.rowCount === 0) throw new Busy(`The lease on ${subject} lapsed and was taken over`);
  };

  return {
    subject,
    hold,

    /** Tries once. In a transaction it costs no commit of its own. */
    async take(on: Queries): Promise<boolean> {
      const now = clock.now();
      return (await take(on, { subject, token, expiresAt: expiry(now), now })).length === 1;
    },

    /** Runs `work` under a lease that has been taken, and then gives it back. */
    async keepFor<T>(work: () => Promise<T>): Promise<T> {
      leasesHeld.add(subject);
      try {
        return await work();
      } finally {
        leasesHeld.delete(subject);
        if (!isGivenBack)
          await giveBack(db, { subject, token }).catch((error: unknown) =>
            log.warn({ error, subject }, "a lease was not given back and will lapse"),
          );
      }
    },

    /** For the last transaction under the lease, which gives it back as it commits. */
    endingIn(transact: Transact): Transact {
      return async (work) => {
        const result = await transact(async (tx) => {
          const done = await work(tx);
          tx.pipeline(giveBack(tx, { subject, token }));
          return done;
        });
        isGivenBack = true;
        return result;
      };
    },
  };
}

export const waitForLease = (store: Store, lease: Lease) =>
  waitUntilFree(store, lease.subject, async () => (await lease.take(store.db)) || null);

/** Waits for the lease on `subject`, and keeps it for as long as `work` takes. */
export async function withLease<T>(store: ConfiguredStore, subject: string, work: (hold: HoldLease) => Promise<T>) {
  const lease = newLease(store, subject);
  await waitForLease(store, lease);
  return lease.keepFor(() => work(lease.hold));
}

/** As `withLease`, with a way to open transactions that each prove the lease first. */
export function withLeasedTransactions<T>(
  store: ConfiguredStore,
  subject: string,
  work: (transact: Transact) => Promise<T>,
): Promise<T> {
  return withLease(store, subject, (hold) => work((inner) => store.transact((tx) => hold(tx).then(() => inner(tx)))));
}
