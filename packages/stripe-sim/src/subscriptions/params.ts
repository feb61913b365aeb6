import { z } from "zod";
import { listParams } from "../api/paging.ts";
import { boolean, integer, metadataChanges, text } from "../api/params.ts";

const item = z
  .strictObject({
    id: text(),
    price: text(),
    quantity: integer(z.int().min(1).max(999_999)),
    tax_rates: z.union([z.literal(""), z.array(text())]),
  })
  .partial();

export const updateParams = z
  .strictObject({
    cancel_at: z.union([z.enum(["", "max_period_end", "min_period_end"]), integer()]),
    cancel_at_period_end: boolean,
    items: z.array(item).min(1),
    metadata: metadataChanges,
    payment_behavior: z.enum(["allow_incomplete", "error_if_incomplete"], {
      error: "is not one that the simulator models",
    }),
    proration_behavior: z.enum(["always_invoice", "create_prorations", "none"]),
  })
  .partial();

export type UpdateParams = z.output<typeof updateParams>;

const statuses = "active all canceled ended incomplete incomplete_expired past_due paused trialing unpaid".split(" ");

export const subscriptionListParams = listParams
  .extend({ customer: text(), price: text(), status: z.enum(statuses) })
  .partial();
