/** What lies behind one figure of a report. Each report says so itself, beside the query that sums the figure. */
import type { AccountType, transactionTypes } from "@moneyspine/contract";
import { ledgerTransactions } from "@moneyspine/db";
import type { Money } from "@moneyspine/money";
import { eq, sql, type SQL } from "drizzle-orm";
import { writtenId } from "../../ledger/ids.ts";
import type { Period } from "../../ledger/periods/period.ts";
import { whether } from "../../platform/database/list.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";

/** A cell of a report's table, by the name of its column and by the labels of its row. */
export interface Figure {
  column: string;
  row: Partial<Record<string, string>>;
}

/** A query for rows of `transaction_id`, `currency`, `account` and `amount_minor` that add up to the figure. */
export type PartsOf = (period: Period, figure: Figure) => SQL | undefined;

/** Ledger entries as parts. `chosen` is a condition on `entry`, `account` and `header`. */
export const entryParts = (sign: 1 | -1, chosen: SQL) => sql`
  SELECT transaction_id, entry.currency, account.type AS account, ${sql.raw(String(sign))} * amount_minor AS amount_minor
  FROM ledger_entries AS entry
  JOIN ledger_accounts AS account ON account.id = account_id
  JOIN ledger_transactions AS header ON header.id = transaction_id
  WHERE ${chosen}`;

export const entryTime = sql`entry.effective_at`;
export const beforeStart = (period: Period) => sql`${entryTime} < ${period.starts_at}`;
export const beforeEnd = (period: Period) => sql`${entryTime} < ${period.ends_at}`;

/** The condition for a row that names one type of account, or is a total. */
export const isRowsAccount = ({ row: { account = "total" } }: Figure) =>
  account === "total" ? sql`true` : sql`account.type = ${account}`;

/** The condition that an account ends the period on one side. */
export const endsOn = (side: "debit" | "credit", period: Period) => sql`account.id IN (
  SELECT account_id FROM ledger_entries WHERE effective_at < ${period.ends_at}
  GROUP BY 1 HAVING sum(amount_minor) ${side === "debit" ? sql`>` : sql`<`} 0)`;

interface PartsQuery {
  /** Left out for a report that converts every currency into one. */
  currency: string | undefined;
  late: "true" | "false" | undefined;
  limit: number;
  skipped: number;
}

/** One page of a figure's parts, newest first, with the count and the sum of them all in each currency. */
export async function readParts(tx: Tx, parts: SQL, { currency, late, limit, skipped }: PartsQuery) {
  const summed = sql`(
    SELECT transaction_id, currency, account, sum(amount_minor) AS amount_minor FROM (${parts}) AS part
    WHERE ${currency === undefined ? sql`true` : sql`currency = ${currency}`}
    GROUP BY 1, 2, 3 HAVING sum(amount_minor) <> 0) AS part`;
  const header = ledgerTransactions;
  const isOwn = eq(header.id, sql`transaction_id`);
  const chosen = whether(late, sql`${header.movedFrom} IS NOT NULL`);
  const amount = { currency: sql<string>`currency`, amountMinor: sql`amount_minor`.mapWith(BigInt) };

  const totals: (Money & { count: number })[] = await tx
    .select({ ...amount, amountMinor: sumMinor(sql`amount_minor`), count: sql`count(*)`.mapWith(Number) })
    .from(summed)
    .innerJoin(header, isOwn)
    .where(chosen)
    .groupBy(sql`currency`)
    .orderBy(sql`currency`);
  const rows = await tx
    .select({
      ...amount,
      account: sql<AccountType | null>`account`,
      transaction_id: sql<string>`${writtenId("ltx", sql`transaction_id`)}`,
      type: sql<(typeof transactionTypes)[number]>`${header.type}`,
      reference_id: header.referenceId,
      stripe_object_id: header.stripeObjectId,
      effective_at: header.effectiveAt,
      moved_from: header.movedFrom,
    })
    .from(summed)
    .innerJoin(header, isOwn)
    .where(chosen)
    .orderBy(sql`${header.effectiveAt} DESC, transaction_id DESC, currency, account`)
    .limit(limit)
    .offset(skipped);
  return { totals, rows };
}
