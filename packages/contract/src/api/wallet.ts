import { z } from "zod";
import { creditOrigins, transactionTypes } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import {
  currency,
  externalId,
  instant,
  ledgerId,
  minor,
  page,
  pageQuery,
  partyParams,
  positiveMinor,
  prefixedId,
  reason,
  signedMinor,
  text,
} from "./fields.ts";
import { BuyerOrder, Order } from "./order-shapes.ts";
import { browserSelection, selection } from "./selection.ts";

export const Wallet = z
  .object({
    currency: z.string(),
    total_minor: minor,
    /** Held by open orders. */
    reserved_minor: minor,
    available_minor: minor,
    bought_minor: minor,
    granted_minor: minor,
    /** Paid off from the next credit. */
    debt_minor: minor,
    expiring: z.array(z.object({ amount_minor: minor, expires_at: instant })),
  })
  .meta({ id: "Wallet" });

export const WalletEntry = z
  .object({
    id: z.string(),
    type: z.enum(transactionTypes),
    reference_id: z.string(),
    currency: z.string(),
    /** Positive adds credit. */
    amount_minor: minor,
    at: instant,
  })
  .meta({ id: "WalletEntry" });

const wallets = z.object({ data: z.array(Wallet) });
const entriesQuery = z.strictObject({ ...pageQuery, cursor: ledgerId("ltx").optional(), currency });
const creditTerms = { origin: z.enum(creditOrigins), expires_at: instant.optional() };

export const listWallets = {
  name: "listWallets",
  method: "get",
  path: "/v1/customers/{external_id}/wallets",
  summary: "Read a customer's credit in each currency",
  access: "wallets:read",
  params: partyParams,
  response: wallets,
} satisfies Endpoint;

export const listWalletEntries = {
  name: "listWalletEntries",
  method: "get",
  path: "/v1/customers/{external_id}/wallet-entries",
  summary: "Read a wallet's history, newest first",
  access: "wallets:read",
  params: partyParams,
  query: entriesQuery,
  response: page(WalletEntry),
} satisfies Endpoint;

export const adjustWallet = {
  name: "adjustWallet",
  method: "post",
  path: "/v1/customers/{external_id}/wallet-adjustments",
  summary: "Give credit, or take it with a negative amount. Needs an Idempotency-Key, which stays taken for good.",
  access: "wallets:write",
  params: partyParams,
  body: z.strictObject({
    currency,
    amount_minor: signedMinor,
    ...creditTerms,
    origin: creditTerms.origin.default("granted"),
    /** An earlier adjustment. A negative amount then takes its credit and no other. */
    takes_back: prefixedId("adj").optional(),
    actor: text(100),
    reason,
  }),
  status: 201,
  response: z.object({ id: z.string(), wallet: Wallet }),
} satisfies Endpoint;

export const loadOpeningBalances = {
  name: "loadOpeningBalances",
  method: "post",
  path: "/v1/wallets/opening-balances",
  summary:
    "Load the credit that customers had before the move, all or none. A balance that is loaded already is skipped.",
  access: "wallets:write",
  body: z.strictObject({
    balances: z
      .array(z.strictObject({ customer: externalId, currency, amount_minor: positiveMinor, ...creditTerms }))
      .min(1)
      .max(500),
  }),
  response: z.object({ loaded: z.int(), skipped: z.int() }),
} satisfies Endpoint;

export const TopUpLimits = z
  .object({ currency: z.string(), minimum_minor: minor, maximum_minor: minor, daily_minor: minor })
  .meta({ id: "TopUpLimits" });

export const setTopUpLimits = {
  name: "setTopUpLimits",
  method: "put",
  path: "/v1/top-up-limits/{currency}",
  summary: "Offer top-ups in a currency, within these limits",
  access: "wallets:write",
  params: z.object({ currency }),
  body: z
    .strictObject({ minimum_minor: positiveMinor, maximum_minor: positiveMinor, daily_minor: positiveMinor })
    .refine((limits) => limits.minimum_minor <= limits.maximum_minor && limits.maximum_minor <= limits.daily_minor, {
      path: ["maximum_minor"],
      error: "must lie between minimum_minor and daily_minor",
    }),
  response: TopUpLimits,
} satisfies Endpoint;

export const listTopUpLimits = {
  name: "listTopUpLimits",
  method: "get",
  path: "/v1/top-up-limits",
  summary: "List the currencies in which top-ups are offered",
  access: "wallets:read",
  response: z.object({ data: z.array(TopUpLimits) }),
} satisfies Endpoint;

export const createTopUp = {
  name: "createTopUp",
  method: "post",
  path: "/v1/customers/{external_id}/top-ups",
  summary: "Place an order for credit. It is paid like any other.",
  access: "orders:write",
  params: partyParams,
  body: selection.omit({ lines: true, use_wallet: true, promotion_code: true }).extend({ amount_minor: positiveMinor }),
  status: 201,
  response: Order,
} satisfies Endpoint;

export const buyerListWallets = {
  name: "buyerListWallets",
  method: "get",
  path: "/v1/checkout/wallets",
  summary: "Read the customer's credit in each currency",
  access: "token",
  response: wallets,
} satisfies Endpoint;

export const buyerListWalletEntries = {
  name: "buyerListWalletEntries",
  method: "get",
  path: "/v1/checkout/wallet-entries",
  summary: "Read a wallet's history, newest first",
  access: "token",
  query: entriesQuery,
  response: page(WalletEntry),
} satisfies Endpoint;

export const buyerCreateTopUp = {
  name: "buyerCreateTopUp",
  method: "post",
  path: "/v1/checkout/top-ups",
  summary: "Place an order for credit",
  access: "token",
  body: browserSelection
    .omit({ lines: true, use_wallet: true, promotion_code: true })
    .extend({ amount_minor: positiveMinor }),
  status: 201,
  response: BuyerOrder,
} satisfies Endpoint;
