/** What an order freezes when invoicing is on. The documents themselves are made later, from the queue. */
import { Refusal } from "@moneyspine/contract";
import type { Invoicing, PlacedTaxRate } from "@moneyspine/contract/api";
import { invoiceQueue, invoicing } from "@moneyspine/db";
import { percentToPpm } from "@moneyspine/money";
import type { Customer } from "../platform/customers/customer.ts";
import type { Queries } from "../platform/database/pool.ts";
import { prepared } from "../platform/database/prepared.ts";
import { appendRow } from "../platform/database/rows.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { checkVatId } from "../platform/vat-id.ts";
import type { Offer, OrderRequest } from "./kind.ts";
import type { Line, Order } from "./order.ts";

const onlyRow = prepared((db) => db.select().from(invoicing));

export const readInvoicing = async (db: Queries): Promise<Invoicing | undefined> => (await onlyRow(db, {}))[0]?.terms;

/** Undefined while new orders get no invoices. */
export async function activeInvoicing(db: Queries): Promise<Invoicing | undefined> {
  const terms = await readInvoicing(db);
  return terms?.active ? terms : undefined;
}

type FeeTax = Pick<Line, "feeTaxRatePpm" | "feeTaxCountry" | "feeTaxTreatment">;

/** The platform's own tax on what it takes from a seller. Without invoicing, only a ticket's fee schedule has one. */
export function feeTaxOf(terms: Invoicing | undefined, { seller, fee }: Offer): FeeTax {
  const scheduled = { feeTaxRatePpm: fee?.taxRatePpm ?? null, feeTaxCountry: fee?.taxCountry ?? null };
  if (!terms || !seller) return { ...scheduled, feeTaxTreatment: null };

  const at = ({ percent, country, treatment }: PlacedTaxRate): FeeTax => ({
    feeTaxRatePpm: percentToPpm(percent),
    feeTaxCountry: country,
    feeTaxTreatment: treatment,
  });
  if (seller.commissionTax) return at(seller.commissionTax);

  const { commission_tax_percent: percent, legal_details: platform } = terms;
  const home = platform.address.country;
  const theirs = seller.legalDetails?.address.country ?? home;
  if (percent !== undefined && seller.legalDetails?.vat_id && theirs !== home)
    return at({ percent: "0", country: theirs, treatment: "reverse_charge" });
  if (scheduled.feeTaxRatePpm !== null)
    return { ...scheduled, feeTaxTreatment: scheduled.feeTaxRatePpm > 0 ? "standard" : "zero_rated" };
  return at({ percent: percent ?? "0", country: home, treatment: percent === undefined ? "out_of_scope" : "standard" });
}

type Recipient = Pick<Order, "buyerName" | "buyerAddress" | "buyerVatId">;

export const customerAsRecipient = ({ billingDetails: saved }: Customer): Recipient => ({
  buyerName: saved?.name ?? null,
  buyerAddress: saved?.address ?? null,
  buyerVatId: saved?.vat_id ?? null,
});

export async function checkedBuyerVatId({ vat_id: written, address, country }: OrderRequest["buyer"]) {
  return written === undefined ? null : checkVatId(written, address?.country ?? country, "buyer.vat_id");
}

/** Whom an order is made out to. One that names nobody goes to the customer's saved details. */
export async function recipientOf(
  buyer: OrderRequest["buyer"],
  customer: Customer | null,
  { invoiced, lines }: Pick<Order, "invoiced" | "lines">,
): Promise<Recipient> {
  const given = {
    buyerName: buyer.name ?? null,
    buyerAddress: buyer.address ?? null,
    buyerVatId: buyer.vat_id ?? null,
  };
  if (!invoiced) return given;

  const ownVatId = await checkedBuyerVatId(buyer);
  const namesAnother =
    buyer.name ?? buyer.address ?? (ownVatId !== null && ownVatId !== customer?.billingDetails?.vat_id);
  const named = customer && !namesAnother ? customerAsRecipient(customer) : given;
  const buyerVatId = ownVatId ?? named.buyerVatId;
  if (buyerVatId === null && lines.some((line) => line.taxTreatment === "reverse_charge"))
    throw Refusal.ofField("invalid_vat_id", "buyer.vat_id", "is needed for a reverse charge");
  return { ...named, buyerVatId };
}

export const platformIssuer = "platform";

/** Whoever is liable for a line's tax issues its documents. Call this whenever money moves for these lines. */
export function queueInvoices(
  tx: Tx,
  order: Pick<Order, "id" | "invoiced">,
  lines: readonly Pick<Line, "taxLiable" | "sellerId">[],
): void {
  if (!order.invoiced) return;
  const issuers = lines.map(({ taxLiable, sellerId }) => (taxLiable === "seller" && sellerId) || platformIssuer);
  for (const issuer of new Set(issuers))
    appendRow(tx, invoiceQueue, { id: tx.newId("inq"), issuer, orderId: order.id, dueAt: tx.now });
}
