import type * as api from "@moneyspine/contract/api";
import { money, ppmToPercent, sumOver, totalOf } from "@moneyspine/money";
import { sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { dayOf } from "../../ledger/periods/calendar.ts";
import { within, type Period } from "../../ledger/periods/period.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { byCurrency } from "../by-currency.ts";
import { assertRates, converted, missingRates, withRates } from "../exchange/convert.ts";
import { entriesWhere } from "../exchange/movements.ts";
import { entryParts, type PartsOf } from "../figures/parts.ts";
import type { Cell } from "../spreadsheet.ts";
import { taxFacts, unknownTax } from "./facts.ts";

type TaxReport = z.output<typeof api.TaxReport>;
type Line = TaxReport["currencies"][number]["lines"][number];

const figures = ["sold_net", "sold_tax", "returned_net", "returned_tax", "net", "tax"] as const;

/** The quarter of an earlier period's supply that a fact corrects. */
const correctedQuarter = (period: Period) => sql`CASE WHEN sold_at < ${period.starts_at}
  THEN to_char(${dayOf(sql`sold_at`, period.time_zone)}, 'YYYY-"Q"Q') END`;

async function readLines(tx: Tx, period: Period, currency: string | undefined) {
  const corrects = correctedQuarter(period);
  // guard: closed-tax-period
  const facts = taxFacts(within(period, sql`header.effective_at`));
  // Rounding the running total makes a transaction's facts come to what its entry on `tax_payable` converts to.
  const soFar = sql`sum(tax_minor) OVER (PARTITION BY transaction_id, liable
    ORDER BY supply, country, jurisdiction, rate_ppm, treatment, tax_minor ROWS UNBOUNDED PRECEDING)`;
  const taxMinor = currency ? sql`${converted(soFar)} - ${converted(sql`${soFar} - tax_minor`)}` : sql`tax_minor`;
  const rated = sql`(
    SELECT *, ${corrects} AS corrects, ${converted(sql`net_minor`)} AS net, ${taxMinor} AS tax
    FROM ${withRates(facts, currency, period.time_zone)} WHERE net_minor <> 0 OR tax_minor <> 0) AS facts`;

  return tx
    .select({
      currency: sql<string>`in_currency`,
      missing: missingRates,
      jurisdiction: sql<Line["jurisdiction"] | null>`jurisdiction`,
      line: {
        liable: sql<Line["liable"]>`liable`,
        supply: sql<Line["supply"]>`supply`,
        country: sql<string | null>`country`,
        percent: sql`rate_ppm`.mapWith(ppmToPercent),
        treatment: sql<Line["treatment"]>`treatment`,
        corrects: sql<string | null>`corrects`,
        sold_net_minor: sumMinor(sql`CASE WHEN NOT is_return THEN net END`),
        sold_tax_minor: sumMinor(sql`CASE WHEN NOT is_return THEN tax END`),
        returned_net_minor: sumMinor(sql`CASE WHEN is_return THEN -net END`),
        returned_tax_minor: sumMinor(sql`CASE WHEN is_return THEN -tax END`),
        net_minor: sumMinor(sql`net`),
        tax_minor: sumMinor(sql`tax`),
      },
    })
    .from(rated)
    .groupBy(sql`in_currency, liable, supply, country, jurisdiction, rate_ppm, treatment, corrects`)
    .orderBy(sql`liable, supply DESC, country, jurisdiction NULLS FIRST, rate_ppm, treatment, corrects NULLS FIRST`);
}

/** Tax by who is liable, country, jurisdiction, rate and treatment, beside what the period added to `tax_payable`. */
export async function taxReport(tx: Tx, period: Period, currency?: string): Promise<TaxReport> {
  const totals = (rows: SQL, amountMinor: SQL) =>
    tx
      .select({
        currency: sql<string>`in_currency`,
        amountMinor: sumMinor(converted(amountMinor)),
        missing: missingRates,
      })
      .from(withRates(rows, currency, period.time_zone))
      .groupBy(sql`in_currency`);
  const rows = await readLines(tx, period, currency);
  const unknown = await totals(unknownTax(within(period, sql`header.effective_at`)), sql`unknown_minor`);
  const payable = await totals(
    entriesWhere(sql`account.type = 'tax_payable' AND ${within(period, sql`effective_at`)}`),
    sql`-amount_minor`,
  );
  const all = [...rows, ...unknown, ...payable];
  assertRates(all, currency);

  const currencies = byCurrency(all, ([first]) => {
    const isOwn = (row: { currency: string }) => row.currency === first?.currency;
    const lines = rows
      .filter(isOwn)
      .map(({ line, jurisdiction }) => ({ ...line, ...(jurisdiction && { jurisdiction }) }));
    const unknownMinor = totalOf(unknown.filter(isOwn));
    return {
      lines,
      due_minor: sumOver(lines, (line) => (line.liable === "platform" ? line.tax_minor : 0n)),
      tax_payable_minor: totalOf(payable.filter(isOwn)),
      ...(unknownMinor !== 0n && { unknown_minor: unknownMinor }),
    };
  });
  return {
    period,
    currencies: currencies.filter(
      (part) => part.lines.length > 0 || part.tax_payable_minor !== 0n || part.unknown_minor,
    ),
  };
}

export function taxRows({ currencies }: TaxReport): Cell[][] {
  const hasJurisdictions = currencies.some(({ lines }) => lines.some((line) => line.jurisdiction));
  const place = hasJurisdictions ? ["level", "name", "state"] : [];
  const header = ["currency", "liable", "supply", "country", "percent", "treatment", "corrects", ...figures, ...place];
  const rows = currencies.flatMap(
    ({ currency, lines, unknown_minor: unknownMinor, ...totals }): Record<string, Cell>[] => {
      const ours = { currency, liable: "platform" };
      return [
        ...lines.map((line) => ({
          currency,
          liable: line.liable,
          supply: line.supply,
          country: line.country,
          percent: line.percent,
          treatment: line.treatment,
          corrects: line.corrects,
          ...Object.fromEntries(figures.map((figure) => [figure, money(line[`${figure}_minor`], currency)])),
          ...line.jurisdiction,
        })),
        ...(unknownMinor === undefined
          ? []
          : [{ ...ours, supply: "sale", treatment: "unknown", net: money(unknownMinor, currency) }]),
        { ...ours, supply: "total", tax: money(totals.due_minor, currency) },
        { ...ours, supply: "tax_payable", tax: money(totals.tax_payable_minor, currency) },
      ];
    },
  );
  return [header, ...rows.map((row) => header.map((name) => row[name] ?? null))];
}

export const taxParts: PartsOf = (period, { row, column }) => {
  const inPeriod = within(period, sql`header.effective_at`);
  const parts = (rows: SQL, amountMinor: SQL, chosen = sql`true`) =>
    sql`SELECT transaction_id, currency, NULL AS account, ${amountMinor} AS amount_minor FROM (${rows}) AS fact WHERE ${chosen}`;
  if (row.supply === "tax_payable") return entryParts(-1, sql`account.type = 'tax_payable' AND ${inPeriod}`);
  if (row.supply === "total") return parts(taxFacts(inPeriod), sql`tax_minor`, sql`liable = 'platform'`);
  if (row.treatment === "unknown") return parts(unknownTax(inPeriod), sql`unknown_minor`);

  const labels = {
    liable: sql`liable`,
    supply: sql`supply`,
    country: sql`country`,
    percent: sql`trim_scale(rate_ppm / 10000.0)::text`,
    treatment: sql`treatment`,
    corrects: correctedQuarter(period),
    level: sql`jurisdiction ->> 'level'`,
    name: sql`jurisdiction ->> 'name'`,
    state: sql`jurisdiction ->> 'state'`,
  };
  const isRow = Object.entries(labels).map(([name, label]) => sql`${label} IS NOT DISTINCT FROM ${row[name] ?? null}`);
  const amountMinor = column.endsWith("net") ? sql`net_minor` : sql`tax_minor`;
  const isReturn = column.startsWith("returned");
  const isSide = isReturn || column.startsWith("sold") ? [sql`is_return = ${isReturn}`] : [];
  return parts(
    taxFacts(inPeriod),
    isReturn ? sql`-${amountMinor}` : amountMinor,
    sql.join([...isRow, ...isSide], sql` AND `),
  );
};
