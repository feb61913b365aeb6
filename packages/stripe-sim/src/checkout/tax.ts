import type Stripe from "stripe";
import { fromEntry } from "../invoices/lines.ts";
import { sumByRate, sumOf, taxesOn } from "../tax-rates/calculate.ts";
import { follow, get, type World } from "../world/world.ts";

/** Inclusive tax is in the subtotal, and exclusive tax comes on top. Both count in `amount_tax`. */
export function lineAmounts(world: World, subtotal: number, rateIds: string[] = []) {
  const taxes = taxesOn(world, subtotal, rateIds);
  const added = sumOf(taxes.filter(({ rate }) => !rate.inclusive));
  return { amount_subtotal: subtotal, amount_tax: sumOf(taxes), amount_total: subtotal + added };
}

/** A session that has an invoice states that invoice's tax. */
export function breakdownOf(world: World, sessionId: string): Stripe.Checkout.Session.TotalDetails.Breakdown {
  const invoice = follow(world, "invoice", get(world, "checkout.session", sessionId).invoice);
  const { lineItems = [], taxRates } = world.state.sessionDetails[sessionId] ?? {};
  const taxes =
    invoice?.total_taxes?.map((entry) => fromEntry(world, entry)) ??
    lineItems.flatMap((line, index) => taxesOn(world, line.amount_subtotal, taxRates?.[index] ?? []));
  return { discounts: [], taxes: sumByRate(taxes) };
}
