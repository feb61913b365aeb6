import { z } from "zod";
import { accountClasses, accountTypes, taxLiabilities, taxTreatments } from "../vocabulary.ts";
import { convertedQuery, Period, periodQuery } from "./books.ts";
import type { Endpoint } from "./endpoint.ts";
import { instant, minor } from "./fields.ts";
import { Leak, LeakTotal } from "./imports.ts";
import { SellerLegalDetails } from "./legal-details.ts";
import { Jurisdiction } from "./tax.ts";

/** A report has a part for each currency, or one part if it was asked for in a reporting currency. */
const report = <Shape extends z.ZodRawShape>(id: string, shape: Shape) =>
  z.object({ period: Period, currencies: z.array(z.object({ currency: z.string(), ...shape })) }).meta({ id });

const type = z.enum(accountTypes);
const sides = { debit_minor: minor, credit_minor: minor };

/** Each amount is positive when the account stands on its section's usual side. */
const section = z.object({ accounts: z.array(z.object({ type, amount_minor: minor })), total_minor: minor });

export const TrialBalanceReport = report("TrialBalanceReport", {
  ...sides,
  /** `opening_minor` and `change_minor` are debits less credits. The sides are the balances at the period's end. */
  accounts: z.array(
    z.object({ type, class: z.enum(accountClasses), opening_minor: minor, change_minor: minor, ...sides }),
  ),
});

/** Assets = liabilities + equity + earlier profit + profit. */
export const BalanceSheet = report("BalanceSheet", {
  assets: section,
  liabilities: section,
  equity: section,
  earlier_profit_minor: minor,
  profit_minor: minor,
});

export const IncomeStatement = report("IncomeStatement", {
  income: section,
  costs: section,
  /** Only in a reporting currency. A loss is negative. */
  exchange_gain_minor: minor.optional(),
  profit_minor: minor,
});

export const TaxReport = report("TaxReport", {
  lines: z.array(
    z.object({
      liable: z.enum(taxLiabilities),
      /** What the buyer bought, or the platform's fee or commission to the seller. */
      supply: z.enum(["sale", "fee"]),
      country: z.string().nullable(),
      /** Only for exact amounts. A sale then stands under each of its jurisdictions, each time with its whole net amount. */
      jurisdiction: Jurisdiction.optional(),
      percent: z.string(),
      treatment: z.enum(taxTreatments),
      /** For sales from before the period that went back or were booked late: their quarter, such as `2026-Q1`. */
      corrects: z.string().nullable(),
      sold_net_minor: minor,
      sold_tax_minor: minor,
      returned_net_minor: minor,
      returned_tax_minor: minor,
      net_minor: minor,
      tax_minor: minor,
    }),
  ),
  /** The tax of the lines that the platform is liable for. */
  due_minor: minor,
  /** What the period added to `tax_payable`. It equals `due_minor`, or `check` fails. */
  tax_payable_minor: minor,
  /** Imported sales, less their refunds, for which no invoice or Checkout Session states the tax. Absent if there are none. */
  unknown_minor: minor.optional(),
});

export const SellerTotals = report("SellerTotals", {
  /** The figures of each seller's statement: what raises their balance is positive. */
  sellers: z.array(
    z.object({
      seller: z.string(),
      order_count: z.int(),
      opening_minor: minor,
      sales_minor: minor,
      fees_minor: minor,
      refunds_minor: minor,
      disputes_minor: minor,
      transfers_minor: minor,
      other_minor: minor,
      closing_minor: minor,
    }),
  ),
});

export const SellerIncome = report("SellerIncome", {
  sellers: z.array(
    z.object({
      seller: z.string(),
      legal_details: SellerLegalDetails.nullable(),
      stripe_account_id: z.string().nullable(),
      /** For 1099-K: sales before fees and refunds. */
      gross_minor: minor,
      sale_count: z.int(),
      months: z.array(z.object({ month: z.string(), gross_minor: minor, sale_count: z.int() })),
      /** For DAC7: consideration is sales less refunds, chargebacks and fees. */
      consideration_minor: minor,
      fees_minor: minor,
      quarters: z.array(
        z.object({ quarter: z.string(), consideration_minor: minor, fees_minor: minor, sale_count: z.int() }),
      ),
    }),
  ),
});

export const DeferredRevenue = report("DeferredRevenue", {
  /** The largest 10,000 of all currencies. The total counts every one. */
  items: z.array(
    z.object({
      /** An order, or the Stripe invoice of a credit for unused time. */
      source_id: z.string(),
      position: z.int(),
      starts_at: instant,
      ends_at: instant,
      revenue_minor: minor,
      deferred_minor: minor,
    }),
  ),
  deferred_minor: minor,
  /** The balance of `deferred_revenue`. It equals `deferred_minor` once the day's release has been posted. */
  ledger_minor: minor,
});

/** Opening + issued − spent − expired − withdrawn = closing. */
export const WalletLiability = report("WalletLiability", {
  opening_minor: minor,
  issued_minor: minor,
  spent_minor: minor,
  expired_minor: minor,
  /** Refunded or charged-back top-ups, operators' debits, rewards taken back, and debts repaid. */
  withdrawn_minor: minor,
  closing_minor: minor,
});

export const LeakReport = report("LeakReport", {
  /** The largest 10,000 of all currencies. The totals count every one. */
  leaks: z.array(Leak),
  totals: z.array(LeakTotal),
  total_minor: minor,
});

function endpoints<Response extends z.ZodType, Query extends z.ZodObject>(
  name: string,
  slug: string,
  summary: string,
  response: Response,
  query: Query,
) {
  const shared = { method: "get", access: "books:read", query } as const;
  return [
    { ...shared, name, path: `/v1/reports/${slug}`, summary, response } satisfies Endpoint,
    {
      ...shared,
      name: `${name}Csv`,
      path: `/v1/reports/${slug}.csv`,
      summary: `${summary}, for a spreadsheet`,
      mediaType: "text/csv",
      response: z.string(),
    } satisfies Endpoint,
  ] as const;
}

export const [getTrialBalanceReport, getTrialBalanceReportCsv] = endpoints(
  "getTrialBalanceReport",
  "trial-balance",
  "Read a period's trial balance",
  TrialBalanceReport,
  convertedQuery,
);
export const [getBalanceSheet, getBalanceSheetCsv] = endpoints(
  "getBalanceSheet",
  "balance-sheet",
  "Read the balance sheet at a period's end",
  BalanceSheet,
  convertedQuery,
);
export const [getIncomeStatement, getIncomeStatementCsv] = endpoints(
  "getIncomeStatement",
  "income-statement",
  "Read a period's income statement",
  IncomeStatement,
  convertedQuery,
);
export const [getTaxReport, getTaxReportCsv] = endpoints(
  "getTaxReport",
  "tax",
  "Read a period's tax by country, rate and treatment",
  TaxReport,
  convertedQuery,
);
export const [getSellerTotals, getSellerTotalsCsv] = endpoints(
  "getSellerTotals",
  "seller-totals",
  "Read each seller's totals for a period",
  SellerTotals,
  periodQuery,
);
export const [getWalletLiability, getWalletLiabilityCsv] = endpoints(
  "getWalletLiability",
  "wallet-liability",
  "Read how customers' credit moved in a period",
  WalletLiability,
  periodQuery,
);

export const [getLeakReport, getLeakReportCsv] = endpoints(
  "getLeakReport",
  "leaks",
  "Read where imported sales lost money in a period",
  LeakReport,
  periodQuery,
);
export const [getSellerIncome, getSellerIncomeCsv] = endpoints(
  "getSellerIncome",
  "seller-income",
  "Read each seller's figures for DAC7 and 1099-K",
  SellerIncome,
  convertedQuery,
);
export const [getDeferredRevenue, getDeferredRevenueCsv] = endpoints(
  "getDeferredRevenue",
  "deferred-revenue",
  "Read what revenue is still deferred at a period's end",
  DeferredRevenue,
  periodQuery,
);
