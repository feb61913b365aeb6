import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { instant, minor, page, pageQuery, prefixedId, reason } from "./fields.ts";
import { listQuery } from "./periods.ts";

export const BalanceTransaction = z
  .object({
    id: z.string(),
    type: z.string(),
    object_id: z.string(),
    currency: z.string(),
    amount_minor: minor,
    fee_minor: minor,
    object_currency: z.string(),
    object_amount_minor: minor,
    /** Null for one that is left in clearing, to meet a posting of ours. */
    booked_to: z.enum(vocabulary.bookings).nullable(),
    payout_id: z.string().nullable(),
    occurred_at: instant,
  })
  .meta({ id: "BalanceTransaction" });

export const StripePayout = z
  .object({
    id: z.string(),
    state: z.enum(vocabulary.payoutStates),
    currency: z.string(),
    amount_minor: minor,
    arrives_at: instant,
    created_at: instant,
  })
  .meta({ id: "StripePayout" });

export const Break = z
  .object({
    kind: z.enum(vocabulary.breakKinds),
    object_id: z.string(),
    currency: z.string(),
    amount_minor: minor,
    age_seconds: z.int(),
    detail: z.string(),
  })
  .meta({ id: "Break" });

const tally = z.array(z.object({ currency: z.string(), count: z.int(), amount_minor: minor }));

export const ReconciliationReport = z
  .object({
    clean: z.boolean(),
    balances: z.array(z.object({ currency: z.string(), stripe_minor: minor, ledger_minor: minor })),
    break_count: z.int(),
    /** At most 1,000. */
    breaks: z.array(Break),
    /** Booked by us in the last two hours and not yet by Stripe, or a bank debit that is on its way. */
    in_transit: tally,
    suspense: tally,
  })
  .meta({ id: "ReconciliationReport" });

export const Reconciliation = z
  .object({
    id: z.string(),
    stage: z.enum(vocabulary.reconciliationStages),
    read: z.int(),
    imported: z.int(),
    repaired: z.int(),
    report: ReconciliationReport.nullable(),
    started_at: instant,
    finished_at: instant.nullable(),
  })
  .meta({ id: "Reconciliation" });

export const CheckReport = z
  .object({
    clean: z.boolean(),
    checked_at: instant,
    checks: z.array(
      z.object({
        name: z.string(),
        fault_count: z.int(),
        faults: z.array(z.object({ subject: z.string(), detail: z.string() })),
      }),
    ),
  })
  .meta({ id: "CheckReport" });

const read = { method: "get", access: "books:read" } as const;
const write = { method: "post", access: "books:write" } as const;

export const reconcile = {
  ...write,
  name: "reconcile",
  path: "/v1/reconciliations",
  summary: "Compare the books with Stripe and repair what lost events caused. Resumes a run that was cut short.",
  body: z.strictObject({ full: z.boolean().default(false), reason: reason.optional() }),
  response: Reconciliation,
} satisfies Endpoint;

export const listReconciliations = {
  ...read,
  name: "listReconciliations",
  path: "/v1/reconciliations",
  summary: "List runs, newest first. One that is under way shows its progress.",
  query: z.strictObject(pageQuery),
  response: page(Reconciliation),
} satisfies Endpoint;

export const listBalanceTransactions = {
  ...read,
  name: "listBalanceTransactions",
  path: "/v1/balance-transactions",
  summary: "List what has been imported from Stripe's balance, newest first",
  query: listQuery({
    booked_to: z.enum(vocabulary.bookings).optional(),
    object_id: prefixedId("[a-z]+").optional(),
    payout_id: prefixedId("po").optional(),
  }),
  response: page(BalanceTransaction),
} satisfies Endpoint;

export const classifyBalanceTransaction = {
  ...write,
  name: "classifyBalanceTransaction",
  path: "/v1/balance-transactions/{id}/classify",
  summary: "Move money from suspense to an account, or back. It also books what a restore lost.",
  params: z.object({ id: prefixedId("txn") }),
  body: z.strictObject({ account: z.enum(vocabulary.classificationAccounts), reason }),
  response: BalanceTransaction,
} satisfies Endpoint;

export const writeOffBreak = {
  ...write,
  name: "writeOffBreak",
  path: "/v1/breaks/{object_id}/write-off",
  summary: "Book what is left of a Stripe object in clearing to adjustments",
  params: z.object({ object_id: prefixedId("[a-z]+") }),
  body: z.strictObject({ reason }),
  response: z.object({ transaction_id: z.string() }),
} satisfies Endpoint;

export const listStripePayouts = {
  ...read,
  name: "listStripePayouts",
  path: "/v1/stripe-payouts",
  summary:
    "List payouts to the platform's bank, newest first. Their lines are the balance transactions with that payout_id.",
  query: listQuery({}),
  response: page(StripePayout),
} satisfies Endpoint;

export const Funds = z
  .object({
    currency: z.string(),
    /** As the ledger has it, pending funds included. */
    stripe_balance_minor: minor,
    /** What sellers are owed, held or released, in the currency that will pay them. */
    sellers_minor: minor,
    wallets_minor: minor,
    /** Refunds that are not paid yet, and payments that settled nothing. */
    refunds_minor: minor,
    /** The balance less those three. Below zero, money of theirs is in your bank or in another currency. */
    platform_minor: minor,
  })
  .meta({ id: "Funds" });

export const getFunds = {
  ...read,
  name: "getFunds",
  path: "/v1/funds",
  summary: "Show how much of the Stripe balance belongs to sellers, wallets and buyers",
  response: z.object({ data: z.array(Funds) }),
} satisfies Endpoint;

export const checkBooks = {
  ...read,
  name: "checkBooks",
  method: "post",
  path: "/v1/checks",
  summary: "Verify every rule that can be read from stored data, from one snapshot",
  response: CheckReport,
} satisfies Endpoint;
