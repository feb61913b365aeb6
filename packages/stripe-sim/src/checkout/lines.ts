import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { assertChargeable, assertExpressible } from "../balance/currencies.ts";
import { oneTimePrice } from "../prices/create.ts";
import { usableRates } from "../tax-rates/assign.ts";
import { newId } from "../world/random.ts";
import { get, linked, type World } from "../world/world.ts";
import type { LineParams, SessionParams } from "./params.ts";
import { lineAmounts } from "./tax.ts";

/** A session's lines. Refuses a total that Stripe would not charge. */
export function toLineItems(world: World, params: SessionParams): Stripe.LineItem[] {
  const { line_items: lines = [], mode } = params;
  if (mode === "subscription" && lines.length > 1) {
    throw invalid("The simulator models only subscriptions with one item.", "line_items");
  }
  const priced = lines.map((line, index) => {
    const param = `line_items[${index}]`;
    if (line.price && line.price_data) {
      throw invalid("You may only specify one of price and price_data.", param, "parameters_exclusive");
    }
    usableRates(world, line.tax_rates ?? [], `${param}[tax_rates]`);
    return { ...line, ...(mode === "subscription" ? storedPrice : inlinePrice)(world, line, param) };
  });
  const [currency, ...others] = new Set(priced.map(({ price }) => price.currency));
  if (others.length > 0) throw invalid("All line items must have the same currency.", "line_items");
  const total = priced.reduce(
    (sum, { price, quantity, tax_rates }) =>
      sum + lineAmounts(world, Number(price.unit_amount) * quantity, tax_rates).amount_total,
    0,
  );
  if (currency && total > 0) assertChargeable(world, total, currency);

  return priced.map(({ metadata, name, price, quantity, tax_rates }) => {
    const amount = params.subscription_data?.trial_period_days ? 0 : Number(price.unit_amount) * quantity;
    return {
      id: newId(world, "li"),
      object: "item",
      adjustable_quantity: null,
      amount_discount: 0,
      ...lineAmounts(world, amount, tax_rates),
      currency: price.currency,
      description: name,
      metadata: metadata ?? {},
      price,
      quantity,
    };
  });
}

function storedPrice(world: World, line: LineParams, param: string) {
  if (!line.price) throw invalid("A session in subscription mode needs a recurring price.", `${param}[price]`);
  const price = get(world, "price", line.price, `${param}[price]`);
  return { price, name: linked(world, "product", price.product).name };
}

function inlinePrice(world: World, { price: id, price_data: data }: LineParams, param: string) {
  // Every stored price recurs.
  if (id && get(world, "price", id, `${param}[price]`)) {
    throw invalid("You specified payment mode but passed a recurring price.", `${param}[price]`);
  }
  if (!data)
    throw invalid(`Missing required param: ${param}[price_data].`, `${param}[price_data]`, "parameter_missing");
  const { currency, unit_amount, tax_behavior = "unspecified" } = data;
  assertExpressible(unit_amount, currency, `${param}[price_data][unit_amount]`);
  const price = oneTimePrice(world, {
    id: newId(world, "price"),
    currency,
    product: newId(world, "prod"),
    unit_amount,
  });
  return { price: { ...price, tax_behavior }, name: data.product_data.name };
}
