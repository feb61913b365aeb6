import { leases } from "@moneyspine/db";
import { and, eq, lte } from "drizzle-orm";
import { addSeconds, type Clock } from "../clock.ts";
import { prepared, type Given } from "../database/prepared.ts";
import type { Transact, Tx } from "../database/transaction.ts";
import { Outage } from "../failures.ts";
import type { ConfiguredStore } from "../store.ts";

/** Another core or request has the lease. */
export class Busy extends Outage {
  override name = "Busy";
}

/** Proves, inside a transaction, that the lease is still ours, and keeps it until that transaction ends. */
export type HoldLease = (tx: Tx) => Promise<void>;

const pausesMilliseconds = [10, 20, 40, 80, 150, 200, 250, 250, 500, 500, 500, 500, 1000, 1000];

/** Repeats `ask` for about five seconds while it answers null. A holder usually needs one call to Stripe. */
export async function waitUntilFree<T>(clock: Clock, subject: string, ask: () => Promise<T | null>): Promise<T> {
  for (const pause of pausesMilliseconds) {
    const taken = await ask();
    if (taken !== null) return taken;
    await clock.sleep(pause);
  }
  throw new Busy(`${subject} is being worked on elsewhere`);
}

const ours = ({ subject, token }: Given<"subject" | "token">) =>
  and(eq(leases.subject, subject), eq(leases.token, token));

const take = prepared((db, { subject, token, expiresAt, now }: Given<"subject" | "token" | "expiresAt" | "now">) =>
  db
    .insert(leases)
    .values({ subject, token, expiresAt })
    .onConflictDoUpdate({ target: leases.subject, set: { token, expiresAt }, setWhere: lte(leases.expiresAt, now) }),
);

const renew = prepared((db, given: Given<"subject" | "token" | "expiresAt">) =>
  db.update(leases).set({ expiresAt: given.expiresAt }).where(ours(given)),
);

const giveBack = prepared((db, given: Given<"subject" | "token">) => db.delete(leases).where(ours(given)));

/**
 * Takes the lease on `subject` for work that calls out, with no lock held meanwhile. A dead holder's lease lapses.
 * A slow holder may lose it the same way, so each of its transactions begins with `hold`: a stale read never commits.
 */
export async function withLease<T>(store: ConfiguredStore, subject: string, work: (hold: HoldLease) => Promise<T>) {
  const { db, clock, settings, log } = store;
  const token = store.newId("lease");

  await waitUntilFree(clock, subject, async () => {
    const now = clock.now();
    const expiresAt = addSeconds(now, settings.LEASE_SECONDS);
    return (await take(db, { subject, token, expiresAt, now })).rowCount === 1 || null;
  });

  try {
    return await work(async (tx) => {
      const expiresAt = addSeconds(tx.now, settings.LEASE_SECONDS);
      const held = await renew(tx, { subject, token, expiresAt });
      if (held.rowCount === 0) throw new Busy(`The lease on ${subject} lapsed and was taken over`);
    });
  } finally {
    await giveBack(db, { subject, token }).catch((error: unknown) =>
      log.warn({ error, subject }, "a lease was not given back and will lapse"),
    );
  }
}

/** As `withLease`, with a way to open transactions that each prove the lease first. */
export function withLeasedTransactions<T>(
  store: ConfiguredStore,
  subject: string,
  work: (transact: Transact) => Promise<T>,
): Promise<T> {
  return withLease(store, subject, (hold) => work((inner) => store.transact((tx) => hold(tx).then(() => inner(tx)))));
}
