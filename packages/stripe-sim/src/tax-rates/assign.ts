import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { updateCustomer } from "../customers/update.ts";
import { get, where, type World } from "../world/world.ts";
import { createTaxRate } from "./create.ts";

/** The tax that a customer pays. */
export interface TaxOptions {
  percentage: number;
  /** Two letters. It also becomes the country of the customer's address. */
  country: string;
  /** Whether prices already contain the tax. */
  inclusive: boolean;
}

export function setTax(world: World, customerId: string, tax: TaxOptions | null): Stripe.TaxRate | null {
  const customer = get(world, "customer", customerId);
  if (!tax) {
    delete world.state.customerTaxRates[customer.id];
    return null;
  }
  const rate =
    where(world, "tax_rate", "country", tax.country).find(
      ({ percentage, inclusive, jurisdiction_level: level }) =>
        level === "country" && percentage === tax.percentage && inclusive === tax.inclusive,
    ) ?? createTaxRate(world, { ...tax, display_name: "VAT", jurisdiction: tax.country, tax_type: "vat" }, "country");
  world.state.customerTaxRates[customer.id] = rate.id;
  updateCustomer(world, customer, {
    address: { city: null, country: tax.country, line1: null, line2: null, postal_code: null, state: null },
  });
  return rate;
}

/** The rates that a line or an item is given. */
export function usableRates(world: World, ids: string[], param: string): Stripe.TaxRate[] {
  if (new Set(ids).size < ids.length) throw invalid("A line cannot have the same tax rate twice.", param);
  const rates = ids.map((id) => get(world, "tax_rate", id, param));
  const archived = rates.find((rate) => !rate.active);
  if (archived) throw invalid(`The tax rate ${archived.id} is not active.`, param);
  return rates;
}
