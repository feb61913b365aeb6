import { z } from "zod";
import { accountClasses, accountTypes, taxLiabilities, taxTreatments } from "../vocabulary.ts";
import { Period, periodQuery } from "./books.ts";
import type { Endpoint } from "./endpoint.ts";
import { minor } from "./fields.ts";
import { Leak, LeakTotal } from "./imports.ts";

/** Currencies are never added together, so every report has a part for each. */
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

export const IncomeStatement = report("IncomeStatement", { income: section, costs: section, profit_minor: minor });

export const TaxReport = report("TaxReport", {
  lines: z.array(
    z.object({
      liable: z.enum(taxLiabilities),
      /** What the buyer bought, or the platform's fee to the seller of a ticket. */
      supply: z.enum(["sale", "fee"]),
      country: z.string().nullable(),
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

function endpoints<Response extends z.ZodType>(name: string, slug: string, summary: string, response: Response) {
  const shared = { method: "get", access: "books:read", query: periodQuery } as const;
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
);
export const [getBalanceSheet, getBalanceSheetCsv] = endpoints(
  "getBalanceSheet",
  "balance-sheet",
  "Read the balance sheet at a period's end",
  BalanceSheet,
);
export const [getIncomeStatement, getIncomeStatementCsv] = endpoints(
  "getIncomeStatement",
  "income-statement",
  "Read a period's income statement",
  IncomeStatement,
);
export const [getTaxReport, getTaxReportCsv] = endpoints(
  "getTaxReport",
  "tax",
  "Read a period's tax by country, rate and treatment",
  TaxReport,
);
export const [getSellerTotals, getSellerTotalsCsv] = endpoints(
  "getSellerTotals",
  "seller-totals",
  "Read each seller's totals for a period",
  SellerTotals,
);
export const [getWalletLiability, getWalletLiabilityCsv] = endpoints(
  "getWalletLiability",
  "wallet-liability",
  "Read how customers' credit moved in a period",
  WalletLiability,
);

export const [getLeakReport, getLeakReportCsv] = endpoints(
  "getLeakReport",
  "leaks",
  "Read where imported sales lost money in a period",
  LeakReport,
);
