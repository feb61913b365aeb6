import type * as api from "@moneyspine/contract/api";
import { balanceTransactions } from "@moneyspine/db";
import { and, eq, lt } from "drizzle-orm";
import type { z } from "zod";
import { openClearing } from "../../clearing/breaks.ts";
import { resolvePeriod } from "../../ledger/periods/period.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { lastFinishedRun } from "../../sync/reconciliation/report.ts";

export type OpenItems = z.output<typeof api.OpenItems>;

const maxListed = 100;

const listed = (items: OpenItems["breaks"]["items"]) => ({ count: items.length, items: items.slice(0, maxListed) });

/** What is unsettled up to the end of a span. Clearing and suspense are read now, and other breaks are the last reconciliation's. */
export async function readOpenItems(tx: Tx, through: string | undefined, timeZone: string): Promise<OpenItems> {
  const { ends_at: endsAt } = await resolvePeriod(tx, { through }, timeZone, tx.now);
  const clearing = (await openClearing(tx))
    .filter(({ openedAt }) => openedAt < endsAt)
    .map(({ objectId, currency, amountMinor, seenAtStripe }) => ({
      awaitsFee: !seenAtStripe && amountMinor > 0n && /^(ch|py)_/.test(objectId),
      item: { id: objectId, currency, amount_minor: amountMinor },
    }));
  const inClearing = new Set(clearing.map(({ item }) => item.id));
  const reported = ((await lastFinishedRun(tx))?.report?.breaks ?? [])
    .filter(({ kind, object_id: id }) => kind !== "unmatched" && !inClearing.has(id))
    .map(({ object_id: id, currency, amount_minor }) => ({ id, currency, amount_minor }));

  const { id, objectCurrency, objectAmountMinor, bookedTo, occurredAt } = balanceTransactions;
  const suspense = await tx
    .select({ id, currency: objectCurrency, amount_minor: objectAmountMinor })
    .from(balanceTransactions)
    .where(and(eq(bookedTo, "suspense"), lt(occurredAt, endsAt)))
    .orderBy(occurredAt, id);
  return {
    breaks: listed([...clearing.flatMap(({ awaitsFee, item }) => (awaitsFee ? [] : item)), ...reported]),
    suspense: listed(suspense),
    unbooked_fees: listed(clearing.flatMap(({ awaitsFee, item }) => (awaitsFee ? item : []))),
  };
}
