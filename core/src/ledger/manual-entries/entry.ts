import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { auditRecords, ledgerTransactions } from "@moneyspine/db";
import { formatMoney, money, totalOf } from "@moneyspine/money";
import { and, desc, eq, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { audit } from "../../platform/audit/record.ts";
import { isAnyOf } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { readTransactions } from "../balances/journal.ts";
import { justBefore } from "../periods/calendar.ts";
import { holdOffClose, resolvePeriod } from "../periods/period.ts";
import { netLegs, sidesOf, signedLeg } from "../posting/legs.ts";
import { post } from "../posting/post.ts";

type ManualEntry = z.output<typeof api.ManualEntry>;

/** The ledger holds no free text, so an entry's reason and author are kept in the audit trail. */
const action = "manual_entry.posted";

export async function postManualEntry(
  tx: Tx,
  { date, currency, lines, reason }: z.output<typeof api.createManualEntry.body>,
  { actor, timeZone }: { actor: string; timeZone: string },
): Promise<ManualEntry> {
  const legs = netLegs(
    lines.map((line) =>
      signedLeg(
        { type: line.account, ownerId: null },
        money((line.debit_minor ?? 0n) - (line.credit_minor ?? 0n), currency),
      ),
    ),
  );
  const refuse = (field: string, why: string) => Refusal.ofField("invalid_request", field, why);
  if (totalOf(legs) !== 0n)
    throw refuse("lines", `do not balance: debits less credits are ${formatMoney(money(totalOf(legs), currency))}`);
  if (legs.length === 0) throw refuse("lines", "cancel each other");

  holdOffClose(tx);
  const day = await resolvePeriod(tx, { period: date }, timeZone, tx.now);
  if (day.closed)
    throw Refusal.ofField("period_closed", "date", "is in a closed period. Date the entry in the open one");
  if (day.starts_at && day.starts_at > tx.now) throw refuse("date", "is in the future");

  const id = tx.newId("man");
  const effectiveAt = day.ends_at > tx.now ? tx.now : justBefore(day.ends_at);
  await post(tx, { type: "manual_entry", reference: { type: "manual_entry", id }, effectiveAt }, legs);
  const debited = money(totalOf(legs.filter((leg) => leg.amountMinor > 0n)), currency);
  await audit(tx, { actor, action, subjectId: id, reason, money: debited });
  return one(await readManualEntries(tx, eq(auditRecords.subjectId, id), 1));
}

/** Newest first. `where` is a condition on the audit record, whose subject is the entry's id. */
export async function readManualEntries(db: Queries, where: SQL | undefined, limit: number): Promise<ManualEntry[]> {
  const records = await db
    .select()
    .from(auditRecords)
    .where(and(eq(auditRecords.action, action), where))
    .orderBy(desc(auditRecords.subjectId))
    .limit(limit);
  const ids = records.map((record) => record.subjectId);
  const posted = await readTransactions(db, isAnyOf(ledgerTransactions.referenceId, ids), limit);
  return records.map(({ subjectId: id, reason, actor }) => {
    const { entries, ...header } = one(posted.filter((transaction) => transaction.reference_id === id));
    return {
      id,
      transaction_id: header.id,
      reason: reason ?? "",
      actor,
      currency: one(entries).currency,
      lines: entries.map((entry) => ({ account: entry.account_type, ...sidesOf(entry.amount_minor) })),
      effective_at: header.effective_at,
      recorded_at: header.recorded_at,
    };
  });
}
