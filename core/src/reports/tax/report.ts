import type * as api from "@moneyspine/contract/api";
import { money, ppmToPercent, sumOver, totalOf } from "@moneyspine/money";
import { sql } from "drizzle-orm";
import type { z } from "zod";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { changeMinor, readMovements } from "../books/movements.ts";
import { byCurrency } from "../by-currency.ts";
import { dayOf } from "../periods/calendar.ts";
import { within, type Period } from "../periods/period.ts";
import type { Cell } from "../spreadsheet.ts";
import { taxFacts, unknownTax } from "./facts.ts";

type TaxReport = z.output<typeof api.TaxReport>;
type Line = TaxReport["currencies"][number]["lines"][number];

const figures = ["sold_net", "sold_tax", "returned_net", "returned_tax", "net", "tax"] as const;

/** Tax by who is liable, country, rate and treatment, beside what the period added to `tax_payable`. */
export async function taxReport(db: Queries, period: Period): Promise<TaxReport> {
  const corrects = sql`CASE WHEN sold_at < ${period.starts_at}
    THEN to_char(${dayOf(sql`sold_at`, period.time_zone)}, 'YYYY-"Q"Q') END`;
  const keys = sql`currency, liable, supply DESC, country, rate_ppm, treatment, corrects NULLS FIRST`;
  // guard: closed-tax-period
  const facts = taxFacts(within(period, sql`header.effective_at`));
  const rows = await db
    .select({
      currency: sql<string>`currency`,
      liable: sql<Line["liable"]>`liable`,
      supply: sql<Line["supply"]>`supply`,
      country: sql<string | null>`country`,
      percent: sql`rate_ppm`.mapWith(ppmToPercent),
      treatment: sql<Line["treatment"]>`treatment`,
      corrects: sql<string | null>`corrects`,
      sold_net_minor: sumMinor(sql`CASE WHEN NOT is_return THEN net_minor END`),
      sold_tax_minor: sumMinor(sql`CASE WHEN NOT is_return THEN tax_minor END`),
      returned_net_minor: sumMinor(sql`CASE WHEN is_return THEN -net_minor END`),
      returned_tax_minor: sumMinor(sql`CASE WHEN is_return THEN -tax_minor END`),
      net_minor: sumMinor(sql`net_minor`),
      tax_minor: sumMinor(sql`tax_minor`),
    })
    .from(sql`(SELECT *, ${corrects} AS corrects FROM (${facts}) AS facts) AS facts`)
    .where(sql`net_minor <> 0 OR tax_minor <> 0`)
    .groupBy(sql`currency, liable, supply, country, rate_ppm, treatment, corrects`)
    .orderBy(keys);

  const unknown = await db
    .select({ currency: sql<string>`currency`, amountMinor: sumMinor(sql`unknown_minor`) })
    .from(unknownTax(within(period, sql`header.effective_at`)))
    .groupBy(sql`currency`);

  const currencies = byCurrency(await readMovements(db, period), (movements) => {
    const isOwn = (row: { currency: string }) => row.currency === movements[0]?.currency;
    const lines = rows.flatMap(({ currency, ...line }) => (isOwn({ currency }) ? line : []));
    const unknownMinor = totalOf(unknown.filter(isOwn));
    return {
      lines,
      due_minor: sumOver(lines, (line) => (line.liable === "platform" ? line.tax_minor : 0n)),
      tax_payable_minor: -sumOver(
        movements.filter(({ type }) => type === "tax_payable"),
        changeMinor,
      ),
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
  const header = ["currency", "liable", "supply", "country", "percent", "treatment", "corrects", ...figures];
  const total = (currency: string, name: string, amountMinor: bigint) => [
    currency,
    "platform",
    name,
    ...header.slice(4).map(() => null),
    money(amountMinor, currency),
  ];
  return [
    header,
    ...currencies.flatMap(({ currency, lines, due_minor, tax_payable_minor, unknown_minor }) => [
      ...lines.map((line) => [
        currency,
        line.liable,
        line.supply,
        line.country,
        line.percent,
        line.treatment,
        line.corrects,
        ...figures.map((figure) => money(line[`${figure}_minor`], currency)),
      ]),
      // Its amount stands as sold, and its tax is left empty.
      ...(unknown_minor === undefined
        ? []
        : [
            header.map(
              (name) =>
                ({
                  currency,
                  liable: "platform",
                  supply: "sale",
                  treatment: "unknown",
                  net: money(unknown_minor, currency),
                })[name] ?? null,
            ),
          ]),
      total(currency, "total", due_minor),
      total(currency, "tax_payable", tax_payable_minor),
    ]),
  ];
}
