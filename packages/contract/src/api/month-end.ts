import { z } from "zod";
import { accountTypes, manualAccounts } from "../vocabulary.ts";
import { convertedQuery, Period, periodQuery } from "./books.ts";
import type { Endpoint } from "./endpoint.ts";
import { currency, instant, minor, page, pageQuery, positiveMinor, reason, text } from "./fields.ts";
/** What a bookkeeper gives the books at the end of a month, and takes from them. */
import { span } from "./periods.ts";

const day = z.iso.date();
const read = { method: "get", access: "books:read" } as const;

/** One unit of `currency` is worth `rate` units of `reporting_currency`. */
export const ExchangeRate = z
  .object({ currency: z.string(), reporting_currency: z.string(), day, rate: z.string() })
  .meta({ id: "ExchangeRate" });

export const setExchangeRate = {
  name: "setExchangeRate",
  method: "put",
  access: "books:write",
  path: "/v1/books/exchange-rates",
  summary: "Give the rate for each day of a period. It is used where Stripe has converted nothing.",
  body: z
    .strictObject({
      currency,
      reporting_currency: currency,
      period: span,
      rate: z
        .string()
        .regex(/^\d{1,9}(\.\d{1,12})?$/, { error: 'must be a decimal string, such as "0.92"', abort: true })
        .refine((rate) => Number(rate) > 0, "must be above 0"),
    })
    .refine((given) => given.currency !== given.reporting_currency, {
      path: ["currency"],
      error: "must differ from reporting_currency",
    }),
  response: z.object({ data: z.array(ExchangeRate) }),
} satisfies Endpoint;

export const listExchangeRates = {
  ...read,
  name: "listExchangeRates",
  path: "/v1/books/exchange-rates",
  summary: "List the rates that were given for a period",
  query: periodQuery,
  response: setExchangeRate.response,
} satisfies Endpoint;

const sides = z.object({ account: z.enum(accountTypes), debit_minor: minor, credit_minor: minor });

export const ManualEntry = z
  .object({
    id: z.string(),
    transaction_id: z.string(),
    reason: z.string(),
    actor: z.string(),
    currency: z.string(),
    lines: z.array(sides),
    effective_at: instant,
    recorded_at: instant,
  })
  .meta({ id: "ManualEntry" });

const manualLine = z
  .strictObject({
    account: z.enum(manualAccounts, {
      error: `must be an account without a subledger: ${manualAccounts.join(", ")}`,
    }),
    debit_minor: positiveMinor.optional(),
    credit_minor: positiveMinor.optional(),
  })
  .refine((line) => (line.debit_minor === undefined) !== (line.credit_minor === undefined), {
    path: ["debit_minor"],
    error: "or credit_minor is needed, and not both",
  });

export const createManualEntry = {
  name: "createManualEntry",
  method: "post",
  access: "books:write",
  path: "/v1/books/manual-entries",
  summary: "Post a journal entry by hand. To undo one, post its opposite.",
  body: z.strictObject({
    /** Defaults to today. */
    date: span.pipe(day).optional(),
    currency,
    lines: z.array(manualLine).min(2).max(50),
    reason,
  }),
  status: 201,
  response: ManualEntry,
} satisfies Endpoint;

export const listManualEntries = {
  ...read,
  name: "listManualEntries",
  path: "/v1/books/manual-entries",
  summary: "List the manual entries, newest first",
  query: z.strictObject(pageQuery),
  response: page(ManualEntry),
} satisfies Endpoint;

export const SummaryJournal = z
  .object({
    period: Period,
    currency: z.string(),
    /** `reference` is the day, the payout's id, or `revaluation`. Each entry balances. */
    entries: z.array(z.object({ date: day, reference: z.string(), description: z.string(), lines: z.array(sides) })),
  })
  .meta({ id: "SummaryJournal" });

const summaryQuery = convertedQuery.safeExtend({ by: z.enum(["day", "payout"]).default("day") });

export const getSummaryJournal = {
  ...read,
  name: "getSummaryJournal",
  path: "/v1/books/summary-journal",
  summary: "Read a period's journal in one currency, summed by day or by payout",
  query: summaryQuery,
  response: SummaryJournal,
} satisfies Endpoint;

export const accountingPrograms = ["xero", "quickbooks", "datev"] as const;

const whole = (min: number, max: number) => z.coerce.number<string>().int().min(min).max(max);

export const getSummaryJournalCsv = {
  ...read,
  name: "getSummaryJournalCsv",
  path: "/v1/books/summary-journal.csv",
  summary: "Read the summary journal as the file that an accounting program imports",
  query: summaryQuery.safeExtend({
    format: z.enum(accountingPrograms),
    /** For Xero: the name of its rate that adds no tax. */
    tax_rate: text(50).default("Tax Exempt"),
    /** For DATEV: the Beraternummer, the Mandantennummer, the fiscal year's first month and the Sachkontenlänge. */
    consultant: whole(1001, 9_999_999).optional(),
    client: whole(1, 99_999).optional(),
    fiscal_year_start: whole(1, 12).default(1),
    account_length: whole(4, 8).default(4),
  }),
  mediaType: "text/csv",
  response: z.string(),
} satisfies Endpoint;
