import type Stripe from "stripe";
import { updateCustomer } from "../customers/update.ts";
import { newId } from "../world/random.ts";
import { get, insert, where, type World } from "../world/world.ts";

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
      ({ percentage, inclusive }) => percentage === tax.percentage && inclusive === tax.inclusive,
    ) ?? createTaxRate(world, tax);
  world.state.customerTaxRates[customer.id] = rate.id;
  updateCustomer(world, customer, {
    address: { city: null, country: tax.country, line1: null, line2: null, postal_code: null, state: null },
  });
  return rate;
}

function createTaxRate(world: World, tax: TaxOptions): Stripe.TaxRate {
  return insert(world, "tax_rate", {
    id: newId(world, "txr"),
    object: "tax_rate",
    ...tax,
    active: true,
    created: world.now,
    description: null,
    display_name: "VAT",
    effective_percentage: tax.percentage,
    flat_amount: null,
    jurisdiction: tax.country,
    jurisdiction_level: "country",
    livemode: world.livemode,
    metadata: {},
    rate_type: "percentage",
    state: null,
    tax_type: "vat",
  });
}
