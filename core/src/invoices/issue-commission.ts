import type { TaxTreatment } from "@moneyspine/contract";
import type { Invoicing } from "@moneyspine/contract/api";
import { commissionLines, invoices } from "@moneyspine/db";
import { money, taxInsideMinor } from "@moneyspine/money";
import { and, eq, sql, type SQL } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { dayOf, endOf, justBefore } from "../ledger/periods/calendar.ts";
import { signedLeg } from "../ledger/posting/legs.ts";
import { post } from "../ledger/posting/post.ts";
import { readSeller } from "../marketplace/sellers/seller.ts";
import { platformIssuer, readInvoicing } from "../orders/invoicing.ts";
import type { Queries } from "../platform/database/pool.ts";
import { sumMinor } from "../platform/database/sums.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { daysOf } from "../platform/days.ts";
import type { Store } from "../platform/store.ts";
import { sellerFees } from "../refunds/line-postings.ts";
import { correcting, figuresOf, groupsOf, partyOf } from "./document.ts";
import { platformLetterhead } from "./issue-sales.ts";
import { askForDetails, combined, type Outcome } from "./outcome.ts";
import { readInvoices } from "./read.ts";
import { lockSeries } from "./series.ts";

/** The fees that go on commission invoices. `chosen` is a condition on `header` and `line`. */
export const invoicedFees = (chosen: SQL) => sellerFees(sql`line.fee_tax_treatment IS NOT NULL AND ${chosen}`);

/** What the ledger has charged in each month that had ended by then, less what has been invoiced for that month. */
function unbilled(db: Queries, timeZone: string, endedBy: Date, sellerId?: string) {
  const isChosen = (column: SQL) => (sellerId === undefined ? sql`true` : sql`${column} = ${sellerId}`);
  const endsAt = endOf(sql`((month + interval '1 month')::date - 1)`, timeZone);
  const keys = sql`seller_id, month, currency, tax_rate_ppm, tax_country, tax_treatment`;
  return db
    .select({
      sellerId: sql<string>`seller_id`,
      month: sql<string>`to_char(month, 'YYYY-MM')`,
      monthEndsAt: endsAt.mapWith(invoices.monthEndsAt),
      currency: sql<string>`currency`,
      taxRatePpm: sql<number>`tax_rate_ppm`,
      taxCountry: sql<string>`tax_country`,
      taxTreatment: sql<TaxTreatment>`tax_treatment`,
      totalMinor: sumMinor(sql`total_minor`),
      bookedTaxMinor: sumMinor(sql`tax_minor`),
    })
    .from(
      sql`(
        SELECT seller_id, date_trunc('month', ${dayOf(sql`effective_at`, timeZone)})::date AS month, currency,
          fee_tax_rate_ppm AS tax_rate_ppm, fee_tax_country AS tax_country, fee_tax_treatment AS tax_treatment,
          fee_minor + fee_tax_minor AS total_minor, fee_tax_minor AS tax_minor
        FROM (${invoicedFees(isChosen(sql`line.seller_id`))}) AS fee
        UNION ALL
        SELECT seller_id, month, currency, tax_rate_ppm, tax_country, tax_treatment, -total_minor, rounding_minor - tax_minor
        FROM commission_lines JOIN invoices ON invoices.id = invoice_id WHERE ${isChosen(sql`seller_id`)}
      ) AS sides`,
    )
    .groupBy(keys)
    .having(sql`(sum(total_minor) <> 0 OR sum(tax_minor) <> 0) AND ${endsAt} <= ${endedBy}`)
    .orderBy(keys);
}

/** Invoices each seller for the months that had ended by then. What is booked to such a month later gets a document of its own. */
export async function issueCommission(store: Store, timeZone: string, endedBy: Date): Promise<Outcome> {
  const terms = await readInvoicing(store.db);
  if (!terms) return combined([]);
  const due = await store.snapshot((tx) => unbilled(tx, timeZone, endedBy));
  const outcomes: Outcome[] = [];
  for (const sellerId of new Set(due.map((row) => row.sellerId)))
    outcomes.push(await store.transact((tx) => invoiceSeller(tx, { terms, timeZone, endedBy, sellerId })));
  return combined(outcomes);
}

type Unbilled = Awaited<ReturnType<typeof unbilled>>[number];

/** The total is what the seller was charged. Its tax is worked out once, so it can differ from the sum of each order's. */
function billed(row: Unbilled) {
  const sign = row.totalMinor < 0n ? -1n : 1n;
  const taxMinor = sign * taxInsideMinor(sign * row.totalMinor, row.taxRatePpm);
  return { ...row, taxMinor, roundingMinor: taxMinor - row.bookedTaxMinor };
}

async function invoiceSeller(
  tx: Tx,
  { terms, timeZone, endedBy, sellerId }: { terms: Invoicing; timeZone: string; endedBy: Date; sellerId: string },
): Promise<Outcome> {
  const issue = await lockSeries(tx, platformIssuer, terms, timeZone);
  const seller = await readSeller(tx, sellerId);
  if (!seller.legalDetails) return askForDetails(tx, seller);

  const earlier = await readInvoices(tx, and(eq(invoices.sellerId, sellerId), eq(invoices.subject, "commission")));
  const due = groupsOf((await unbilled(tx, timeZone, endedBy, sellerId)).map(billed), (row) => [
    row.month,
    row.currency,
  ]);
  for (const lines of due) {
    const { month, monthEndsAt, currency } = lines[0];
    const { first, last } = daysOf(month);
    const name = `Commission and fees for ${month}, less those returned`;
    const figures = figuresOf(
      lines.map((line) => ({
        ...line,
        name,
        sku: null,
        quantity: 1,
        discountMinor: 0n,
        taxAmounts: [],
        service_period: null,
      })),
    );
    const isCredit = figures.type === "credit_note";
    const candidates = earlier.filter((invoice) => invoice.currency === currency && invoice.type === "invoice");
    const sameMonth = candidates.findLast((invoice) => invoice.supplied.from === first);
    const original = sameMonth ?? (isCredit ? candidates[0] : undefined);

    const invoice = await issue({
      sellerId,
      month: first,
      monthEndsAt,
      about: { customer: null, seller: seller.externalId },
      content: {
        ...figures,
        subject: "commission",
        order_id: null,
        order_reference: null,
        currency,
        supplied: { from: first, through: last },
        corrects: original ? correcting(original, sameMonth ? "Booked late" : "Commission returned") : null,
        ...platformLetterhead(terms),
        recipient: partyOf(seller.legalDetails),
        settlement: isCredit ? "This amount was added to your balance." : "This amount was deducted from your sales.",
      },
    });
    earlier.unshift(invoice);
    await recordLines(tx, invoice.id, lines);
  }
  return { issuedCount: due.length, waitingFor: [] };
}

async function recordLines(tx: Tx, invoiceId: string, lines: readonly ReturnType<typeof billed>[]): Promise<void> {
  const rows = lines.map((line, position) => ({ ...line, id: `${invoiceId}_${position}`, invoiceId }));
  await tx.insert(commissionLines).values(rows);
  for (const { id, currency, roundingMinor, monthEndsAt } of rows.filter((row) => row.roundingMinor !== 0n)) {
    await post(tx, { type: "tax_rounding", reference: { type: "invoice", id }, effectiveAt: justBefore(monthEndsAt) }, [
      signedLeg(accounts.commission, money(roundingMinor, currency)),
      signedLeg(accounts.taxPayable, money(-roundingMinor, currency)),
    ]);
  }
}
