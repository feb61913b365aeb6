import * as api from "@moneyspine/contract/api";
import { customers, entitlements } from "@moneyspine/db";
import { eq, getTableColumns } from "drizzle-orm";
import { z } from "zod";
import { lockCustomer, readCustomer } from "../../platform/customers/customer.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { rowJob } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { asWritten, fingerprint } from "../../platform/json.ts";
import type { ConfiguredStore, Store } from "../../platform/store.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { isLive, readSubscriptions, type CurrentSubscription } from "./subscription.ts";

export type Entitlement = z.output<typeof api.Entitlement>;

/** The highest tier that is live, and for each limit the most that any live subscription gives. */
function desiredState(current: readonly CurrentSubscription[]): Omit<Entitlement, "customer" | "version"> {
  const live = current
    .filter(isLive)
    .toSorted(
      (left, right) => right.plan.rank - left.plan.rank || right.view.ends_at.getTime() - left.view.ends_at.getTime(),
    );
  const limits = new Map<string, number | null>();
  for (const [name, limit] of live.flatMap(({ view }) => Object.entries(view.limits))) {
    const most = limits.get(name);
    limits.set(name, limit === null || most === null ? null : Math.max(limit, most ?? 0));
  }
  const best = live[0]?.view;
  return {
    tier: best?.tier ?? null,
    limits: Object.fromEntries(limits),
    ends_at: best?.ends_at ?? null,
    access_until: best?.access_until ?? null,
    subscriptions: current.map(({ view }) => view),
  };
}

/** Works out what a customer may use, and publishes it under a new version if that has changed. Every change ends here. */
export async function updateEntitlement(tx: Tx, customerId: string): Promise<Entitlement> {
  lockCustomer(tx, customerId);
  const current = await readSubscriptions(tx, customerId, tx.now);
  const desired = desiredState(current);
  const [before] = await tx.select().from(entitlements).where(eq(entitlements.customerId, customerId));
  const changed = fingerprint(before?.desired ?? asWritten(desiredState([]))) !== fingerprint(asWritten(desired));

  const changes = current.flatMap(({ changesAt }) => changesAt?.getTime() ?? []);
  const set = {
    version: (before?.version ?? 0) + Number(changed),
    desired: asWritten(desired),
    changesAt: changes.length > 0 ? new Date(Math.min(...changes)) : null,
  };
  await tx
    .insert(entitlements)
    .values({ customerId, ...set })
    .onConflictDoUpdate({ target: entitlements.customerId, set });

  const entitlement = { customer: (await readCustomer(tx, customerId)).externalId, version: set.version, ...desired };
  if (changed) await publishEvent(tx, "entitlement.updated", customerId, { entitlement });
  return entitlement;
}

/** One row, unless the clock has changed the answer since it was stored. */
export async function readEntitlement({ db, clock, transact }: Store, externalId: string): Promise<Entitlement> {
  const [row] = await db
    .select(getTableColumns(entitlements))
    .from(entitlements)
    .innerJoin(customers, eq(customers.id, entitlements.customerId))
    .where(eq(customers.externalId, externalId));
  if (!row) return { customer: externalId, version: 0, ...desiredState([]) };
  if (row.changesAt && row.changesAt <= clock.now()) return transact((tx) => updateEntitlement(tx, row.customerId));
  return api.Entitlement.parse({ customer: externalId, version: row.version, ...(row.desired as object) });
}

export function entitlementsJob(store: ConfiguredStore): Job {
  const rows = { name: "update_entitlements", id: entitlements.customerId, dueAt: [entitlements.changesAt] };
  return rowJob(store, 10, rows, (customerId) => store.transact((tx) => updateEntitlement(tx, customerId)));
}
