import { z } from "zod";
import { email, metadata, text } from "../api/params.ts";

const request = z.strictObject({ requested: z.boolean() });
const party = z.enum(["application", "stripe"]);

const merchant = z.strictObject({ capabilities: z.strictObject({ card_payments: request }).partial() });

const recipient = z.strictObject({
  capabilities: z.strictObject({ stripe_balance: z.strictObject({ stripe_transfers: request }).partial() }).partial(),
});

export const include = z.array(
  z.enum([
    "configuration.customer",
    "configuration.merchant",
    "configuration.recipient",
    "defaults",
    "future_requirements",
    "identity",
    "requirements",
  ]),
);

export const accountFields = z
  .strictObject({
    configuration: z.strictObject({ merchant: merchant.partial(), recipient: recipient.partial() }).partial(),
    contact_email: email,
    dashboard: z.enum(["express", "full", "none"]),
    defaults: z
      .strictObject({ responsibilities: z.strictObject({ fees_collector: party, losses_collector: party }) })
      .partial(),
    display_name: text(),
    identity: z
      .strictObject({
        country: text().toUpperCase(),
        entity_type: z.enum(["company", "government_entity", "individual", "non_profit"]),
      })
      .partial(),
    include,
    metadata,
  })
  .partial();

export type AccountFields = z.output<typeof accountFields>;
export type Include = z.output<typeof include>;
