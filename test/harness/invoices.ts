import * as api from "@moneyspine/contract/api";
import type { z } from "zod";
import type { Shop } from "./shop.ts";

export type Invoice = z.input<typeof api.Invoice>;

const at = (line1: string, postalCode: string, city: string, country: string) => ({
  line1,
  postal_code: postalCode,
  city,
  country,
});

/** Made-up businesses, whose VAT ids have the right check digits. */
export const businesses = {
  platform: { name: "Marktplatz GmbH", address: at("Torstraße 1", "10119", "Berlin", "DE"), vat_id: "DE136695976" },
  german: { name: "Töpferei Süd", address: at("Tonweg 7", "79098", "Freiburg", "DE"), vat_id: "DE811907980" },
  greek: { name: "Υφαντήριο Αιγαίου", address: at("Ερμού 12", "105 63", "Αθήνα", "GR"), vat_id: "EL094259216" },
  dutch: { name: "Bureau Noord B.V.", address: at("Kade 3", "1011 AB", "Amsterdam", "NL"), vat_id: "NL004495445B01" },
  bulgarian: { name: "Книжарница Слънце", address: at("ул. Шипка 6", "1504", "София", "BG"), vat_id: "BG175074752" },
};

/** A German platform that charges 19% VAT on its commission. */
export const startInvoicing = (shop: Shop, terms: Partial<z.input<typeof api.Invoicing>> = {}) =>
  shop.call(api.setInvoicing, { body: { legal_details: businesses.platform, commission_tax_percent: "19", ...terms } });

/** Issues what is due, and returns the documents that the filters choose, oldest first. */
export async function invoicesOf(shop: Shop, query: Record<string, string> = {}): Promise<Invoice[]> {
  await shop.call(api.issueInvoices);
  return (await shop.call(api.listInvoices, { query: { limit: 100, ...query } })).data.toReversed();
}

/** A document on one line: who issued what, its net amount and its tax. */
export const briefly = (invoice: Invoice) =>
  `${invoice.issuer.name}: ${invoice.subject} ${invoice.type} ${invoice.net_minor} + ${invoice.tax_minor} ${invoice.currency}`;
