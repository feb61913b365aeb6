import { accountTypes, Refusal, type AccountType } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { totalOf } from "@moneyspine/money";
import { sql } from "drizzle-orm";
import type { z } from "zod";
import { dayOf } from "../../ledger/periods/calendar.ts";
import { resolvePeriod, within, type Period } from "../../ledger/periods/period.ts";
import { sidesOf } from "../../ledger/posting/legs.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { changeMinor, readMovements } from "../books/movements.ts";
import { assertRates, converted, missingRates, withRates } from "../exchange/convert.ts";
import { convertedMovements, lastDayOf } from "../exchange/movements.ts";

export type SummaryJournal = z.output<typeof api.SummaryJournal>;
type SummaryQuery = z.output<typeof api.getSummaryJournal.query>;

/** The payout that took a transaction's money to the bank. Stripe says so only for automatic payouts. */
const payoutOf = sql`(
  SELECT coalesce(payout_id, CASE WHEN type = 'payout' THEN object_id END) FROM balance_transactions AS moved
  WHERE object_id = header.stripe_object_id ORDER BY starts_with(header.reference_id, moved.id) DESC, occurred_at LIMIT 1)`;

/** One line for each account. What conversion leaves unbalanced is an exchange gain or loss. */
function linesOf(amounts: readonly { type: AccountType; amountMinor: bigint }[]) {
  const others = amounts.filter(({ type }) => type !== "fx");
  return accountTypes.flatMap((account) => {
    const amountMinor = account === "fx" ? -totalOf(others) : totalOf(others.filter(({ type }) => type === account));
    return amountMinor === 0n ? [] : { account, ...sidesOf(amountMinor) };
  });
}

async function onlyCurrency(tx: Tx, period: Period): Promise<string> {
  const [only, ...others] = new Set((await readMovements(tx, period)).map(({ currency }) => currency));
  if (only !== undefined && others.length === 0) return only;
  const found = only === undefined ? "nothing has been booked" : `the books have ${[only, ...others].join(" and ")}`;
  throw Refusal.ofField("invalid_request", "currency", `is needed, because ${found}`);
}

/** A period's ledger as a few entries. Booked elsewhere, they move each account as the trial balance in that currency does. */
export async function summaryJournal(tx: Tx, query: SummaryQuery, timeZone: string): Promise<SummaryJournal> {
  const period = await resolvePeriod(tx, query, timeZone, tx.now);
  const currency = query.currency ?? (await onlyCurrency(tx, period));
  const entries = sql`
    SELECT transaction_id, entry.currency, account.type, amount_minor, day, coalesce(payout_id, day) AS reference
    FROM (
      SELECT id, to_char(${dayOf(sql`effective_at`, period.time_zone)}, 'YYYY-MM-DD') AS day,
        ${query.by === "payout" ? payoutOf : sql`NULL::text`} AS payout_id
      FROM ledger_transactions AS header WHERE ${within(period, sql`effective_at`)} OFFSET 0
    ) AS header
    JOIN ledger_entries AS entry ON transaction_id = header.id AND ${within(period, sql`entry.effective_at`)}
    JOIN ledger_accounts AS account ON account.id = account_id`;
  const sums = await tx
    .select({
      reference: sql<string>`reference`,
      day: sql<string>`max(day)`,
      type: sql<AccountType>`type`,
      amountMinor: sumMinor(converted(sql`amount_minor`)),
      missing: missingRates,
    })
    .from(withRates(entries, currency, period.time_zone))
    .groupBy(sql`reference, type`)
    .orderBy(sql`max(max(day)) OVER (PARTITION BY reference), reference, max(day) DESC`);
  assertRates(sums, currency);

  const summed = [...Map.groupBy(sums, (sum) => sum.reference)].map(([reference, own]) => {
    const date = own[0]?.day ?? reference;
    return {
      date,
      reference,
      description: reference === date ? `Moneyspine ${date}` : `Payout ${reference}`,
      lines: linesOf(own),
    };
  });
  const revalued = [
    ...(await convertedMovements(tx, period, currency)).map((movement) => ({
      ...movement,
      amountMinor: changeMinor(movement),
    })),
    ...sums.map(({ type, amountMinor }) => ({ type, amountMinor: -amountMinor })),
  ];
  const date = lastDayOf(tx, period);
  const revaluation = { date, reference: "revaluation", description: `Revaluation ${date}`, lines: linesOf(revalued) };
  return { period, currency, entries: [...summed, revaluation].filter(({ lines }) => lines.length > 0) };
}
