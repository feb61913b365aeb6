import { z } from "zod";
import { accountClasses, accountTypes, referenceTypes, transactionTypes } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { currency, instant, ledgerId, minor, page, pageQuery, prefixedId } from "./fields.ts";
import { listQuery, yesOrNo } from "./periods.ts";

export const LedgerAccount = z
  .object({
    id: z.string(),
    type: z.enum(accountTypes),
    class: z.enum(accountClasses),
    /** The `id` of the customer or seller, never the shop's own id for them. */
    owner_id: z.string().nullable(),
    currency: z.string(),
    /** Debits less credits. */
    balance_minor: minor,
  })
  .meta({ id: "LedgerAccount" });

const header = {
  type: z.enum(transactionTypes),
  reference_type: z.enum(referenceTypes),
  reference_id: z.string(),
  stripe_object_id: z.string().nullable(),
  effective_at: instant,
  recorded_at: instant,
  /** When a late fact happened, if that was in a closed period. */
  moved_from: instant.nullable(),
};

export const LedgerTransaction = z
  .object({
    id: z.string(),
    ...header,
    entries: z.array(
      z.object({
        account_id: z.string(),
        account_type: z.enum(accountTypes),
        owner_id: z.string().nullable(),
        currency: z.string(),
        amount_minor: minor,
      }),
    ),
  })
  .meta({ id: "LedgerTransaction" });

export const LedgerEntry = z
  .object({ transaction_id: z.string(), ...header, currency: z.string(), amount_minor: minor })
  .meta({ id: "LedgerEntry" });

const sides = { debit_minor: minor, credit_minor: minor };

export const TrialBalance = z
  .object({
    currencies: z.array(
      z.object({
        currency: z.string(),
        ...sides,
        accounts: z.array(z.object({ type: z.enum(accountTypes), class: z.enum(accountClasses), ...sides })),
      }),
    ),
  })
  .meta({ id: "TrialBalance" });

/** `at` counts what had taken effect by then; `known_at` counts what had been recorded by then. */
const asOf = { at: instant.optional(), known_at: instant.optional() };
const read = { method: "get", access: "ledger:read" } as const;
const params = z.object({ id: ledgerId("lac") });
const transactionPage = { cursor: ledgerId("ltx").optional() };
/** A late transaction belongs to a closed period, and took effect in a later one. */
const transactionFilters = { type: z.enum(transactionTypes).optional(), late: yesOrNo.optional() };

export const listLedgerAccounts = {
  ...read,
  name: "listLedgerAccounts",
  path: "/v1/ledger/accounts",
  summary: "List accounts with their balances, now or at a past time",
  query: z.strictObject({
    ...pageQuery,
    cursor: ledgerId("lac").optional(),
    type: z.enum(accountTypes).optional(),
    owner_id: prefixedId("[a-z]+").optional(),
    currency: currency.optional(),
    count: yesOrNo.optional(),
    ...asOf,
  }),
  response: page(LedgerAccount),
} satisfies Endpoint;

export const getLedgerAccount = {
  ...read,
  name: "getLedgerAccount",
  path: "/v1/ledger/accounts/{id}",
  summary: "Read an account's balance, now or at a past time",
  params,
  query: z.strictObject(asOf),
  response: LedgerAccount,
} satisfies Endpoint;

export const listLedgerEntries = {
  ...read,
  name: "listLedgerEntries",
  path: "/v1/ledger/accounts/{id}/entries",
  summary: "List an account's entries, latest effective time first",
  params,
  query: listQuery({ ...transactionPage, ...transactionFilters, sort: z.literal("newest").optional() }),
  response: page(LedgerEntry),
} satisfies Endpoint;

export const listLedgerTransactions = {
  ...read,
  name: "listLedgerTransactions",
  path: "/v1/ledger/transactions",
  summary: "Read the journal, newest first",
  query: listQuery({ ...transactionPage, ...transactionFilters, reference_id: prefixedId("[a-z]+").optional() }),
  response: page(LedgerTransaction),
} satisfies Endpoint;

export const getTrialBalance = {
  ...read,
  name: "getTrialBalance",
  path: "/v1/ledger/trial-balance",
  summary: "Read the trial balance of each currency, now or at a past time",
  query: z.strictObject(asOf),
  response: TrialBalance,
} satisfies Endpoint;
