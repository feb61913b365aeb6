import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { assertExpressible } from "../balance/currencies.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { find, insert, type World } from "../world/world.ts";
import { decimal } from "./decimal.ts";

/** A recurring price. */
export interface PriceOptions {
  id?: string;
  /** The product is created unless it exists. */
  productId?: string;
  /** The name of a new product. Defaults to `Plan`. */
  productName?: string;
  /** In Stripe's units. */
  unitAmount: number;
  currency: string;
  interval: "day" | "week" | "month" | "year";
  /** Defaults to 1. */
  intervalCount?: number;
}

/** Three years of each. */
const maxIntervalCounts = { day: 1095, week: 156, month: 36, year: 3 };

export function createPrice(world: World, options: PriceOptions): Stripe.Price {
  const { id, productId, productName = "Plan", unitAmount, currency, interval, intervalCount = 1 } = options;
  if (id && find(world, "price", id)) throw invalid(`${id} already exists.`, "id", "resource_already_exists");
  if (intervalCount > maxIntervalCounts[interval])
    throw invalid("A period can be three years at most.", "intervalCount");
  assertExpressible(unitAmount, currency, "unitAmount");

  const product = (productId && find(world, "product", productId)) || createProduct(world, productName, productId);
  const price = insert(world, "price", {
    ...oneTimePrice(world, { id: id ?? newId(world, "price"), currency, product: product.id, unit_amount: unitAmount }),
    active: true,
    recurring: {
      interval,
      interval_count: intervalCount,
      meter: null,
      trial_period_days: null,
      usage_type: "licensed",
    },
    type: "recurring",
  });
  emit(world, "price.created", price);
  return price;
}

/** A price as `price_data` makes it, which is archived from the start. */
export function oneTimePrice(
  world: World,
  terms: Pick<Stripe.Price, "id" | "currency" | "product"> & { unit_amount: number },
): Stripe.Price {
  return {
    ...terms,
    object: "price",
    active: false,
    billing_scheme: "per_unit",
    created: world.now,
    custom_unit_amount: null,
    livemode: world.livemode,
    lookup_key: null,
    metadata: {},
    nickname: null,
    recurring: null,
    tax_behavior: "unspecified",
    tiers_mode: null,
    transform_quantity: null,
    type: "one_time",
    unit_amount_decimal: decimal(terms.unit_amount),
  };
}

function createProduct(world: World, name: string, id = newId(world, "prod")): Stripe.Product {
  const product = insert(world, "product", {
    id,
    object: "product",
    active: true,
    created: world.now,
    default_price: null,
    description: null,
    images: [],
    livemode: world.livemode,
    marketing_features: [],
    metadata: {},
    name,
    package_dimensions: null,
    shippable: null,
    tax_details: null,
    type: "service",
    updated: world.now,
    url: null,
  });
  emit(world, "product.created", product);
  return product;
}
