import type Stripe from "stripe";
import { z } from "zod";
import { invalid } from "../api/errors.ts";
import { integer, metadata, text } from "../api/params.ts";
import { currencyCode } from "../balance/currencies.ts";
import { fundsOf } from "../balance/funds.ts";
import type { World } from "../world/world.ts";
import { sendPayout } from "./send.ts";

export const payoutParams = z
  .strictObject({ description: text(), metadata, statement_descriptor: text(22) })
  .partial()
  .extend({ amount: integer(z.int().min(1)), currency: currencyCode });

export function createPayout(world: World, params: z.output<typeof payoutParams>): Stripe.Payout {
  if (params.amount > (fundsOf(world).get(params.currency)?.available ?? 0)) {
    throw invalid(
      "You have insufficient funds in your Stripe account for this transfer.",
      undefined,
      "balance_insufficient",
    );
  }
  return sendPayout(world, { ...params, automatic: false });
}
