/** What a seller's own browser can read, through the Worker. */
import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";
import { page } from "./fields.ts";
import { getStatement, getStatementCsv, listBankPayouts, listTransfers, Transfer } from "./payouts.ts";
import { Seller, SellerBalance } from "./sellers.ts";

const own = { method: "get", access: "seller_token" } as const;

export const sellerGetBalance = {
  ...own,
  name: "sellerGetBalance",
  path: "/v1/seller/balance",
  summary: "Read what the token's seller is owed, and when they are next paid",
  response: z.object({
    ...Seller.pick({ external_id: true, name: true, payout_schedule: true, next_payout_at: true }).shape,
    balances: z.array(SellerBalance),
  }),
} satisfies Endpoint;

export const sellerGetStatement = {
  ...own,
  name: "sellerGetStatement",
  path: "/v1/seller/statement",
  summary: "Read their statement",
  query: getStatement.query,
  response: getStatement.response,
} satisfies Endpoint;

export const sellerGetStatementCsv = {
  ...sellerGetStatement,
  name: "sellerGetStatementCsv",
  path: "/v1/seller/statement.csv",
  summary: getStatementCsv.summary,
  mediaType: getStatementCsv.mediaType,
  response: getStatementCsv.response,
} satisfies Endpoint;

export const sellerListTransfers = {
  ...own,
  name: "sellerListTransfers",
  path: "/v1/seller/transfers",
  summary: "List the money that has moved to and from their Stripe account, newest first",
  query: listTransfers.query,
  response: page(Transfer),
} satisfies Endpoint;

export const sellerListBankPayouts = {
  ...own,
  name: "sellerListBankPayouts",
  path: "/v1/seller/bank-payouts",
  summary: "List Stripe's payouts to their bank, newest first",
  query: listBankPayouts.query,
  response: listBankPayouts.response,
} satisfies Endpoint;
