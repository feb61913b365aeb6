import type Stripe from "stripe";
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
