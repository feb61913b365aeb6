import { z } from "zod";
import { country, email, text } from "./fields.ts";

export const Address = z
  .strictObject({
    line1: text(200),
    line2: text(200).optional(),
    postal_code: text(20).optional(),
    city: text(100),
    state: text(100).optional(),
    country,
  })
  .meta({ id: "Address" });
export type Address = z.output<typeof Address>;

export const vatId = z
  .string()
  .regex(/^[A-Za-z0-9][A-Za-z0-9 ./+*&-]{1,39}$/, "must be 2 to 40 letters, digits or separators");

/** Whom a customer's invoices are made out to, unless an order says otherwise. */
export const BillingDetails = z
  .strictObject({ name: text(200), address: Address, vat_id: vatId.optional() })
  .meta({ id: "BillingDetails" });
export type BillingDetails = z.output<typeof BillingDetails>;

/** All of these are printed on invoices. */
export const LegalDetails = z
  .strictObject({
    ...BillingDetails.shape,
    /** The tax office's number for a business that has no VAT id. */
    tax_number: text(40).optional(),
    registration_number: text(100).optional(),
    email: email.optional(),
  })
  .meta({ id: "LegalDetails" });
export type LegalDetails = z.output<typeof LegalDetails>;

/** The two added fields are for DAC7 and 1099-K, and are never printed. */
export const SellerLegalDetails = z
  .strictObject({ ...LegalDetails.shape, taxpayer_id: text(40).optional(), date_of_birth: z.iso.date().optional() })
  .meta({ id: "SellerLegalDetails" });
export type SellerLegalDetails = z.output<typeof SellerLegalDetails>;
