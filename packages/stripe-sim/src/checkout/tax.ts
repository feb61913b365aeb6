import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { fromEntry } from "../invoices/lines.ts";
import { sumByRate, sumOf, taxesOn } from "../tax-rates/calculate.ts";
import { follow, get, type World } from "../world/world.ts";
import type { LineParams, SessionParams } from "./params.ts";

export function assertTaxable(world: World, line: LineParams, mode: SessionParams["mode"], param: string): void {
  const { tax_rates: ids = [] } = line;
  if (ids.length > 0 && mode !== "payment")
    throw invalid("The simulator models tax_rates only in payment mode.", param);
  if (new Set(ids).size < ids.length) throw invalid("A line cannot have the same tax rate twice.", param);
  const archived = ids.find((id) => !get(world, "tax_rate", id, param).active);
  if (archived) throw invalid(`The tax rate ${archived} is not active.`, param);
}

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
