import { z } from "zod";
import { invoiceSubjects, invoiceTypes, taxTreatments } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { externalId, instant, minor, page, percent, prefixedId, text } from "./fields.ts";
import { Address, LegalDetails } from "./legal-details.ts";
import { listQuery } from "./periods.ts";
import { Jurisdiction } from "./tax.ts";

export const Invoicing = z
  .strictObject({
    /** With false, new orders get no invoices. Earlier ones still get their credit notes. */
    active: z.boolean().default(true),
    legal_details: LegalDetails,
    /** The VAT on commission in the platform's own country. Without it, commission is outside the scope of VAT. */
    commission_tax_percent: percent.optional(),
    number_prefix: z
      .string()
      .regex(/^[A-Za-z0-9][\w-]{0,15}$/, "must be 1 to 16 letters, digits or _ -")
      .default("INV"),
    /** Printed on the platform's own documents. */
    footer: text(500).optional(),
  })
  .meta({ id: "Invoicing" });
export type Invoicing = z.output<typeof Invoicing>;

const day = z.iso.date();

/** A buyer may have given no name or address. */
const Party = z
  .object({
    name: z.string().nullable(),
    address: Address.nullable(),
    country: z.string().nullable(),
    vat_id: z.string().nullable(),
    tax_number: z.string().nullable(),
    registration_number: z.string().nullable(),
    email: z.string().nullable(),
  })
  .meta({ id: "InvoiceParty" });

const taxTerms = { percent: z.string(), country: z.string().nullable(), treatment: z.enum(taxTreatments) };

/** An invoice without its parties and lines, as an event carries it. A credit note's amounts are positive too. */
export const InvoiceFacts = z
  .object({
    id: z.string(),
    type: z.enum(invoiceTypes),
    subject: z.enum(invoiceSubjects),
    number: z.string(),
    order_id: z.string().nullable(),
    currency: z.string(),
    net_minor: minor,
    tax_minor: minor,
    total_minor: minor,
    issued_at: instant,
  })
  .meta({ id: "InvoiceFacts" });

/** An invoice or a credit note. It never changes. */
export const Invoice = z
  .object({
    ...InvoiceFacts.shape,
    issued_on: day,
    /** The day of the sale, or the month of the commission. */
    supplied: z.object({ from: day, through: day }),
    order_reference: z.string().nullable(),
    /** The document that this one corrects, and why. */
    corrects: z.object({ id: z.string(), number: z.string(), issued_on: day, reason: z.string() }).nullable(),
    issuer: Party,
    /** The platform's name, if it issued the document in a seller's name. */
    issued_by: z.string().nullable(),
    recipient: Party,
    lines: z.array(
      z.object({
        name: z.string(),
        sku: z.string().nullable(),
        quantity: z.int(),
        /** These three are for all of the line's units and without tax: list − discount = net. */
        list_minor: minor,
        discount_minor: minor,
        net_minor: minor,
        tax: z.object(taxTerms),
        service_period: z.object({ from: day, through: day }).nullable(),
      }),
    ),
    taxes: z.array(
      z.object({
        ...taxTerms,
        net_minor: minor,
        tax_minor: minor,
        jurisdictions: z.array(z.object({ ...Jurisdiction.shape, percent: z.string(), amount_minor: minor })),
      }),
    ),
    /** How it was settled, in words. Nothing is ever left to pay. */
    settlement: z.string(),
    footer: z.string().nullable(),
  })
  .meta({ id: "Invoice" });
export type Invoice = z.output<typeof Invoice>;

export const setInvoicing = {
  name: "setInvoicing",
  method: "put",
  path: "/v1/invoicing",
  summary: "Set the platform's legal details, which turns invoicing on for the orders that are placed from now",
  access: "settings:write",
  body: Invoicing,
  response: Invoicing,
} satisfies Endpoint;

export const getInvoicing = {
  name: "getInvoicing",
  method: "get",
  path: "/v1/invoicing",
  summary: "Read the platform's legal details",
  access: "settings:read",
  response: Invoicing,
} satisfies Endpoint;

export const issueInvoices = {
  name: "issueInvoices",
  method: "post",
  path: "/v1/invoicing/runs",
  summary: "Issue every document that is due now, without waiting for the jobs",
  access: "books:write",
  /** `waiting_for` names the sellers whose legal details are missing. */
  response: z.object({ issued_count: z.int(), waiting_for: z.array(z.string()) }),
} satisfies Endpoint;

const ownFilters = {
  order_id: prefixedId("ord").optional(),
  type: z.enum(invoiceTypes).optional(),
  subject: z.enum(invoiceSubjects).optional(),
};

export const invoiceFilters = listQuery({
  ...ownFilters,
  number: text(100).optional(),
  customer: externalId.optional(),
  /** Those in the seller's name, and those for their commission. */
  seller: externalId.optional(),
});

/** The four ways to read invoices, for one kind of caller. */
function endpoints<const Access extends Endpoint["access"], Query extends z.ZodObject>(
  verbs: [list: string, get: string],
  path: string,
  access: Access,
  query: Query,
) {
  const [list, get] = verbs;
  const read = { method: "get", access } as const;
  const one = { ...read, params: z.object({ id: prefixedId("inv") }) };
  return [
    {
      ...read,
      name: `${list}Invoices`,
      path,
      summary: "List invoices and credit notes, newest first",
      query,
      response: page(Invoice),
    },
    {
      ...one,
      name: `${get}Invoice`,
      path: `${path}/{id}`,
      summary: "Read an invoice or credit note",
      response: Invoice,
    },
    {
      ...one,
      name: `${get}InvoicePdf`,
      path: `${path}/{id}/pdf`,
      summary: "Read it as a PDF",
      mediaType: "application/pdf",
      response: z.instanceof(Uint8Array).meta({ type: "string", format: "binary" }),
    },
    {
      ...one,
      name: `${get}InvoiceXml`,
      path: `${path}/{id}/xml`,
      summary: "Read it as an EN 16931 e-invoice, in the Cross Industry Invoice syntax",
      mediaType: "application/xml",
      response: z.string(),
    },
  ] as const;
}

export const [listInvoices, getInvoice, getInvoicePdf, getInvoiceXml] = endpoints(
  ["list", "get"],
  "/v1/invoices",
  "invoices:read",
  invoiceFilters,
);

export const [buyerListInvoices, buyerGetInvoice, buyerGetInvoicePdf, buyerGetInvoiceXml] = endpoints(
  ["buyerList", "buyerGet"],
  "/v1/checkout/invoices",
  "token",
  listQuery(ownFilters),
);

export const [sellerListInvoices, sellerGetInvoice, sellerGetInvoicePdf, sellerGetInvoiceXml] = endpoints(
  ["sellerList", "sellerGet"],
  "/v1/seller/invoices",
  "seller_token",
  listQuery(ownFilters),
);
