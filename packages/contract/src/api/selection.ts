import { z } from "zod";
import { providers } from "../vocabulary.ts";
import * as field from "./fields.ts";
import { Address, vatId } from "./legal-details.ts";
import { lineTax } from "./tax.ts";

const catalogLine = {
  sku: field.sku,
  quantity: z.int().min(1).max(100_000).default(1),
  /** The prepaid subscription that a plan extends or changes, or that an add-on joins in mid-term. */
  subscription: field.prefixedId("sbs").optional(),
  trial: z.boolean().optional(),
};

const inlineOnly = ["kind", "name", "seller", "commission_percent"] as const;

/** A line names a catalogue product by its SKU, or is given inline, which `unit_amount_minor` signals. */
const serviceLine = z
  .strictObject({
    ...catalogLine,
    unit_amount_minor: field.priceMinor.optional(),
    kind: z.enum(["product", "shipping"]).optional(),
    name: field.text(200).optional(),
    seller: field.externalId.optional(),
    commission_percent: field.percent.optional(),
    tax: lineTax.optional(),
    discount_minor: field.priceMinor.optional(),
    /** Who bears `discount_minor`. By default the platform does. */
    discount_funded_by: z.enum(["platform", "seller"]).optional(),
    service_period: z
      .strictObject({ starts_at: field.instant, ends_at: field.instant })
      .refine((period) => period.ends_at > period.starts_at, { path: ["ends_at"], error: "must be after starts_at" })
      .optional(),
  })
  .superRefine((line, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    if (line.unit_amount_minor === undefined) {
      for (const key of inlineOnly) if (line[key] !== undefined) refuse(key, "needs unit_amount_minor beside it");
    } else if (line.name === undefined) {
      refuse("name", "is required beside unit_amount_minor");
    } else if (line.commission_percent !== undefined && line.seller === undefined) {
      refuse("commission_percent", "needs a seller");
    }
  });
export type LineRequest = z.output<typeof serviceLine>;

const buyer = z
  .strictObject({
    email: field.email.optional(),
    country: field.country.optional(),
    vat_id: vatId.optional(),
    name: field.text(200).optional(),
    address: Address.optional(),
    locale: field.locale.optional(),
  })
  .default({});

const maxLines = 100;

const paying = {
  promotion_code: field.promotionCode.optional(),
  use_wallet: z.boolean().default(true),
  /** `manual` is a bank transfer that an operator confirms. */
  provider: z.enum(providers).default("stripe"),
};

/** What a browser may choose. It holds no price, tax or seller. */
export const browserSelection = z.strictObject({
  currency: field.currency,
  lines: z.array(z.strictObject(catalogLine)).min(1).max(maxLines),
  buyer,
  ...paying,
});

export const minOrderWindowSeconds = 60;
/** Short of the 24 hours that a Stripe Checkout page can live, so that one page can outlast its order. */
export const maxOrderWindowSeconds = 23 * 3600;
export const maxManualWindowSeconds = 90 * 86_400;

export const consentText = field.text(1200);

/** What a service may ask for. */
export const selection = z.strictObject({
  currency: field.currency,
  lines: z.array(serviceLine).min(1).max(maxLines),
  buyer,
  ...paying,
  reference: field.text(255).optional(),
  metadata: field.metadata.optional(),
  expires_in_seconds: z.int().min(minOrderWindowSeconds).max(maxManualWindowSeconds).optional(),
  consent_text: consentText.optional(),
  create_invoice: z.boolean().optional(),
  allow_delayed_payment: z.boolean().optional(),
});
export type Selection = z.output<typeof selection>;
