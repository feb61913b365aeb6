import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { exchangeRates, ledgerCloses } from "@moneyspine/db";
import { currencyExponent } from "@moneyspine/money";
import { and, between, eq, gte, lte, max, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { holdOffClose, type Period } from "../../ledger/periods/period.ts";
import { audit } from "../../platform/audit/record.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { daysOf } from "../../platform/days.ts";

const { currency, reportingCurrency, day, rate } = exchangeRates;

export const readRates = (db: Queries, where: SQL | undefined) =>
  db
    .select({ currency, reporting_currency: reportingCurrency, day, rate })
    .from(exchangeRates)
    .where(where)
    .orderBy(reportingCurrency, currency, day);

export const ratesIn = (db: Queries, { from, through }: Period) =>
  readRates(db, and(from === null ? undefined : gte(day, from), lte(day, through)));

/** A closed day can be given a rate that it lacks. Changing the one that it has would change a closed report. */
export async function setExchangeRate(tx: Tx, given: z.output<typeof api.setExchangeRate.body>, actor: string) {
  holdOffClose(tx);
  const { first, last } = daysOf(given.period);
  const isChosen = and(
    eq(currency, given.currency),
    eq(reportingCurrency, given.reporting_currency),
    between(day, first, last),
  );
  const closedThrough = tx.select({ through: max(ledgerCloses.through) }).from(ledgerCloses);
  const [fixed] = await readRates(
    tx,
    and(isChosen, lte(day, closedThrough), sql`${rate}::numeric <> ${given.rate}::numeric`),
  );
  if (fixed)
    throw Refusal.ofField(
      "period_closed",
      "period",
      `includes ${fixed.day}, which is closed at the rate ${fixed.rate}`,
    );

  const shift = currencyExponent(given.reporting_currency) - currencyExponent(given.currency);
  await tx.execute(sql`
    INSERT INTO exchange_rates (currency, reporting_currency, day, rate, exponent_shift)
    SELECT ${given.currency}, ${given.reporting_currency}, ${first}::date + later, ${given.rate}, ${shift}
    FROM generate_series(0, ${last}::date - ${first}::date) AS later
    ON CONFLICT (reporting_currency, currency, day) DO UPDATE SET rate = excluded.rate`);
  const reason = `1 ${given.currency} = ${given.rate} ${given.reporting_currency}`;
  await audit(tx, { actor, action: "exchange_rate.set", subjectId: given.period, reason });
  return { data: await readRates(tx, isChosen) };
}
