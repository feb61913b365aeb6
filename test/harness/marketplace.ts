import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { z } from "zod";
import { day } from "./core.ts";
import { item, type Shop } from "./shop.ts";

export const gig = { external_id: "gig" };
export const seats = (quantity = 1, sku = "seat") => ({ lines: [{ sku, quantity }] });

export function saveGig(shop: Shop, { capacity = 10, price = 2000, currency = "EUR" } = {}) {
  const types = [
    { sku: "seat", name: "Seat", unit_amount_minor: price, capacity, tax: { percent: "7", country: "DE" } },
    { sku: "guest-list", name: "Guest list", unit_amount_minor: 0, capacity },
  ];
  const startsAt = new Date(shop.clock.now().getTime() + 90 * day * 1000).toISOString();
  return shop.call(api.saveTicketedEvent, {
    params: gig,
    body: { seller: "band", name: "Gig", currency, starts_at: startsAt, ticket_types: types },
  });
}

/** Puts the seller `band` and their event on sale. Returns their Stripe account. */
export async function publishGig(
  shop: Shop,
  { country = "DE", ...terms }: Parameters<typeof saveGig>[1] & { country?: string } = {},
): Promise<string> {
  const account = await shop.seller("band", { country });
  await saveGig(shop, terms);
  await shop.call(api.publishTicketedEvent, { params: gig });
  return account;
}

export const goods = (seller: string, amountMinor: number) => ({ ...item(amountMinor), seller });

export const payOut = async (shop: Shop, body: z.input<typeof api.runPayouts.body> = {}) =>
  (await shop.call(api.runPayouts, { body })).results;

/**
 * Expects clean books, and that the statement and Stripe's own record of the account both show this amount received.
 * Stripe's is the sum of what the platform moved, so the seller's bank payouts make no difference.
 */
export async function expectReceived(
  shop: Shop,
  seller: string,
  amountMinor: number,
  inTheirCurrency = amountMinor,
): Promise<void> {
  expect(await shop.findings()).toEqual([]);
  const params = { external_id: seller };
  const { stripe_account_id: account } = await shop.call(api.getSeller, { params });
  const moved = shop.stripe
    .records(String(account))
    .balance_transaction.filter(({ source, type }) => source !== null && !type.startsWith("payout"));
  const statement = await shop.call(api.getStatement, { params, query: { currency: "EUR" } });
  expect([moved.reduce((total, { net }) => total + net, 0), 0 - statement.transfers_minor]).toEqual([
    inTheirCurrency,
    amountMinor,
  ]);
}
