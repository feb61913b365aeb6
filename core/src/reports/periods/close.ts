import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { ledgerCloses } from "@moneyspine/db";
import { desc } from "drizzle-orm";
import type { z } from "zod";
import { audit } from "../../platform/audit/record.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { lockName, type Tx } from "../../platform/database/transaction.ts";
import { resolvePeriod } from "./period.ts";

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
 * Closes the books for good through the end of a span. If that is closed already, gives the close that did it.
 * Postings wait from here until the transaction ends, so it should do nothing slow afterwards.
 */
export async function closeBooks(
  tx: Tx,
  request: z.output<typeof api.closeBooks.body>,
  timeZone: string,
  actor: string,
): Promise<Close> {
  lockName(tx, "close_books");
  const { through, ends_at: endsAt } = await resolvePeriod(tx, { through: request.through }, timeZone, tx.now);
  const earlier = (await listCloses(tx)).findLast((close) => close.through >= through);
  if (earlier) return earlier;
  if (endsAt > tx.now)
    throw new Refusal("period_not_over", `${request.through} lasts until ${endsAt.toISOString()} in ${timeZone}.`);

  await audit(tx, { actor, action: "books.closed", subjectId: through, reason: request.reason });
  return one(await tx.insert(ledgerCloses).values({ through, timeZone, endsAt, closedAt: tx.now }).returning(view));
}
