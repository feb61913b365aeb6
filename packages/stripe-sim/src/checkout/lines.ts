import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { assertChargeable, assertExpressible } from "../balance/currencies.ts";
import { newId } from "../world/random.ts";
import type { World } from "../world/world.ts";
import type { LineParams } from "./params.ts";

/** What the lines come to. Refuses a total that Stripe would not charge. */
export function totalOf(world: World, lines: LineParams[]): { amount: number; currency: string } {
  const [currency, ...others] = new Set(lines.map((line) => line.price_data.currency));
  if (!currency || others.length > 0) throw invalid("All line items must have the same currency.", "line_items");
  let amount = 0;
  for (const [index, { price_data: price, quantity }] of lines.entries()) {
    assertExpressible(price.unit_amount, currency, `line_items[${index}][price_data][unit_amount]`);
    amount += price.unit_amount * quantity;
  }
  if (amount > 0) assertChargeable(world, amount, currency);
  return { amount, currency };
}

export function toLineItem(world: World, { metadata, price_data: price, quantity }: LineParams): Stripe.LineItem {
  return {
    id: newId(world, "li"),
    object: "item",
    adjustable_quantity: null,
    amount_discount: 0,
    amount_subtotal: price.unit_amount * quantity,
    amount_tax: 0,
    amount_total: price.unit_amount * quantity,
    currency: price.currency,
    description: price.product_data.name,
    metadata: metadata ?? {},
    price: {
      id: newId(world, "price"),
      object: "price",
      active: false,
      billing_scheme: "per_unit",
      created: world.now,
      currency: price.currency,
      custom_unit_amount: null,
      livemode: world.livemode,
      lookup_key: null,
      metadata: {},
      nickname: null,
      product: newId(world, "prod"),
      recurring: null,
      tax_behavior: price.tax_behavior ?? "unspecified",
      tiers_mode: null,
      transform_quantity: null,
      type: "one_time",
      unit_amount: price.unit_amount,
      // A string on the wire, which the SDK turns into the type that it declares.
      unit_amount_decimal: String(price.unit_amount) as unknown as Stripe.Price["unit_amount_decimal"],
    },
    quantity,
  };
}
