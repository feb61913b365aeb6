import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";
import { currency, instant, minor, reason } from "./fields.ts";
import { onePeriod, periodFields, span } from "./periods.ts";
import { CheckReport } from "./reconciliation.ts";

const day = z.iso.date();

export const periodQuery = z.strictObject(periodFields).check(onePeriod);

/** With `currency`, every amount is converted to it. */
export const convertedQuery = periodQuery.safeExtend({ currency: currency.optional() });

export const Period = z
  .object({
    /** The first day, or null from the start of the books. */
    from: day.nullable(),
    /** The last day. */
    through: day,
    time_zone: z.string(),
    starts_at: instant.nullable(),
    /** The first instant after the period. */
    ends_at: instant,
    /** Whether all of it is closed, so that its figures are final. */
    closed: z.boolean(),
  })
  .meta({ id: "Period" });

export const BooksClose = z
  .object({ through: day, time_zone: z.string(), ends_at: instant, closed_at: instant })
  .meta({ id: "BooksClose" });

const openItems = z.object({
  count: z.int(),
  /** The oldest 100. */
  items: z.array(z.object({ id: z.string(), currency: z.string(), amount_minor: minor })),
});

/** What is unsettled up to the end of a period, by Stripe's id. A close leaves each to be booked in a later period. */
export const OpenItems = z
  .object({
    /** Our record and Stripe's differ. */
    breaks: openItems,
    /** Money that nobody has classified. */
    suspense: openItems,
    /** Charges whose balance transaction, and so whose fee, has not come. The amount is the charge's. */
    unbooked_fees: openItems,
  })
  .meta({ id: "OpenItems" });

const head = z.string().regex(/^[1-9]\d{0,14}:[0-9a-f]{64}$/, "must be a seal's number, a colon and its hash");

export const SealHead = z
  .object({
    /** The latest seal's number and hash. Keep it where the database's administrators cannot change it. */
    head,
    sealed_at: instant,
    /** Transactions that wait for the next seal. */
    unsealed_count: z.int(),
  })
  .meta({ id: "SealHead" });

export const closeBooks = {
  name: "closeBooks",
  method: "post",
  access: "books:write",
  path: "/v1/books/closes",
  summary: "Close the books for good through the end of a year, quarter, month or day",
  body: z.strictObject({ through: span, reason: reason.optional() }),
  response: z.object({ ...BooksClose.shape, open_items: OpenItems }),
} satisfies Endpoint;

const read = { method: "get", access: "books:read" } as const;

export const getOpenItems = {
  ...read,
  name: "getOpenItems",
  path: "/v1/books/open-items",
  summary: "List the breaks, suspense and unbooked fees that a close would leave open",
  query: z.strictObject({ through: span.optional() }),
  response: OpenItems,
} satisfies Endpoint;

export const listBooksCloses = {
  ...read,
  name: "listBooksCloses",
  path: "/v1/books/closes",
  summary: "List the closes, latest first",
  response: z.object({ data: z.array(BooksClose) }),
} satisfies Endpoint;

export const getSealHead = {
  ...read,
  name: "getSealHead",
  path: "/v1/books/seal",
  summary: "Read the head of the ledger's hash chain",
  response: SealHead,
} satisfies Endpoint;

export const verifySeal = {
  ...read,
  name: "verifySeal",
  path: "/v1/books/seal/verification",
  summary: "Hash the ledger again, and compare the chain with a head that was exported earlier",
  query: z.strictObject({ head }),
  response: CheckReport,
} satisfies Endpoint;
