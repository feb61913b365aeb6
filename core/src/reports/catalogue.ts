import * as api from "@moneyspine/contract/api";
import type { Endpoint } from "@moneyspine/contract/api";
import type { z } from "zod";
import { resolvePeriod, type Period } from "../ledger/periods/period.ts";
import type { AccountCodes, BooksSettings } from "../platform/config/books-settings.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { PeriodQuery } from "../platform/days.ts";
import type { Store } from "../platform/store.ts";
import { balanceSheet, balanceSheetRows, balanceSheetParts } from "./books/balance-sheet.ts";
import { deferredRevenue, deferredRevenueRows, deferredRevenueParts } from "./books/deferred-revenue.ts";
import { incomeStatement, incomeStatementRows, incomeStatementParts } from "./books/income-statement.ts";
import { trialBalanceReport, trialBalanceRows, trialBalanceParts } from "./books/trial-balance.ts";
import { walletLiability, walletLiabilityRows, walletLiabilityParts } from "./books/wallet-liability.ts";
import type { PartsOf } from "./figures/parts.ts";
import { leakReport, leakRows } from "./leaks.ts";
import type { Cell } from "./spreadsheet.ts";
import { sellerIncome, sellerIncomeRows, sellerIncomeParts } from "./statements/income.ts";
import { sellerTotals, sellerTotalsRows, sellerTotalsParts } from "./statements/totals.ts";
import { taxReport, taxRows, taxParts } from "./tax/report.ts";

type ReportEndpoint<Answer> = Endpoint & {
  query: typeof api.periodQuery | typeof api.convertedQuery;
  response: z.ZodType<Answer>;
};

interface Listing {
  json: ReportEndpoint<{ period: Period }>;
  csv: ReportEndpoint<string>;
  /** The report, and the same as a table whose first row is its header. */
  read(
    store: Store,
    settings: BooksSettings,
    query: PeriodQuery & { currency?: string | undefined },
  ): Promise<{ report: { period: Period }; rows: Cell[][] }>;
  partsOf: PartsOf;
}

const listing = <Report extends { period: Period }>(
  json: ReportEndpoint<Report>,
  csv: ReportEndpoint<string>,
  read: (tx: Tx, period: Period, currency: string | undefined) => Promise<Report>,
  toRows: (report: Report, codes: AccountCodes) => Cell[][],
  partsOf: PartsOf = () => undefined,
): Listing => ({
  json,
  csv,
  partsOf,
  read: ({ snapshot }, settings, query) =>
    snapshot(async (tx) => {
      const report = await read(
        tx,
        await resolvePeriod(tx, query, settings.BUSINESS_TIME_ZONE, tx.now),
        query.currency,
      );
      return { report, rows: toRows(report, settings.ACCOUNT_CODES) };
    }),
});

/** Every report on a period, by the name that the API and the command give it. */
export const reports = {
  "trial-balance": listing(
    api.getTrialBalanceReport,
    api.getTrialBalanceReportCsv,
    trialBalanceReport,
    trialBalanceRows,
    trialBalanceParts,
  ),
  "balance-sheet": listing(
    api.getBalanceSheet,
    api.getBalanceSheetCsv,
    balanceSheet,
    balanceSheetRows,
    balanceSheetParts,
  ),
  "income-statement": listing(
    api.getIncomeStatement,
    api.getIncomeStatementCsv,
    incomeStatement,
    incomeStatementRows,
    incomeStatementParts,
  ),
  tax: listing(api.getTaxReport, api.getTaxReportCsv, taxReport, taxRows, taxParts),
  "seller-totals": listing(
    api.getSellerTotals,
    api.getSellerTotalsCsv,
    sellerTotals,
    sellerTotalsRows,
    sellerTotalsParts,
  ),
  "wallet-liability": listing(
    api.getWalletLiability,
    api.getWalletLiabilityCsv,
    walletLiability,
    walletLiabilityRows,
    walletLiabilityParts,
  ),
  "seller-income": listing(
    api.getSellerIncome,
    api.getSellerIncomeCsv,
    sellerIncome,
    sellerIncomeRows,
    sellerIncomeParts,
  ),
  "deferred-revenue": listing(
    api.getDeferredRevenue,
    api.getDeferredRevenueCsv,
    deferredRevenue,
    deferredRevenueRows,
    deferredRevenueParts,
  ),
  leaks: listing(api.getLeakReport, api.getLeakReportCsv, leakReport, leakRows),
};
