import type Stripe from "stripe";
import { z } from "zod";
import { boolean, metadata, text } from "../api/params.ts";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";

const percentage = z
  .string()
  .regex(/^\d+(\.\d{1,4})?$/, "must be a number with up to four decimal places")
  .transform(Number)
  .pipe(z.number().max(100));

export const taxRateParams = z
  .strictObject({
    active: boolean,
    country: text().toUpperCase().length(2),
    description: text(),
    jurisdiction: text(50),
    metadata,
    state: text(),
    tax_type: z.enum(["gst", "hst", "igst", "jct", "pst", "qst", "rst", "sales_tax", "service_tax", "vat"]),
  })
  .partial()
  .extend({ display_name: text(50), inclusive: boolean, percentage });

/** Only a rate that Stripe Tax makes has a `level`. */
export function createTaxRate(
  world: World,
  params: z.output<typeof taxRateParams>,
  level: "country" | null = null,
): Stripe.TaxRate {
  return insert(world, "tax_rate", {
    id: newId(world, "txr"),
    object: "tax_rate",
    active: true,
    country: null,
    created: world.now,
    description: null,
    effective_percentage: params.percentage,
    flat_amount: null,
    jurisdiction: null,
    jurisdiction_level: level,
    livemode: world.livemode,
    metadata: {},
    rate_type: "percentage",
    state: null,
    tax_type: null,
    ...params,
  });
}
