import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { ledgerCloses } from "@moneyspine/db";
import { desc } from "drizzle-orm";
import type { z } from "zod";
import { issueDue } from "../../invoices/jobs.ts";
import { releaseRevenue } from "../../ledger/deferrals/release.ts";
import { justBefore } from "../../ledger/periods/calendar.ts";
import { holdOffClose, resolvePeriod } from "../../ledger/periods/period.ts";
import { audit } from "../../platform/audit/record.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Store } from "../../platform/store.ts";
import { readOpenItems } from "./open-items.ts";

type Close = z.output<typeof api.BooksClose>;

const view = {
  through: ledgerCloses.through,
  time_zone: ledgerCloses.timeZone,
  ends_at: ledgerCloses.endsAt,
  closed_at: ledgerCloses.closedAt,
};

export const listCloses = (db: Queries): Promise<Close[]> =>
  db.select(view).from(ledgerCloses).orderBy(desc(ledgerCloses.through));

/**
 * Closes the books for good through the end of a span, once its invoices are issued and its revenue is released.
 * If that is closed already, gives the close that did it.
 */
export async function closeBooks(
  store: Store,
  request: z.output<typeof api.closeBooks.body>,
  timeZone: string,
  actor: string,
): Promise<z.output<typeof api.closeBooks.response>> {
  const now = store.clock.now();
  const { through, ends_at: endsAt } = await resolvePeriod(store.db, { through: request.through }, timeZone, now);
  if (endsAt > now)
    throw new Refusal("period_not_over", `${request.through} lasts until ${endsAt.toISOString()} in ${timeZone}.`);
  await issueDue(store, timeZone, endsAt);
  const openItems = await store.snapshot((tx) => readOpenItems(tx, through, timeZone));

  const close = await store.transact(async (tx) => {
    holdOffClose(tx);
    const earlier = (await listCloses(tx)).findLast((each) => each.through >= through);
    if (earlier) return earlier;
    await releaseRevenue(tx, timeZone, justBefore(endsAt));
    await audit(tx, { actor, action: "books.closed", subjectId: through, reason: request.reason });
    // Postings wait from here until the commit.
    return one(await tx.insert(ledgerCloses).values({ through, timeZone, endsAt, closedAt: tx.now }).returning(view));
  });
  return { ...close, open_items: openItems };
}
