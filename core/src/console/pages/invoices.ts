import { invoiceSubjects, invoiceTypes } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { choiceFilter, datedFilters, through, type List } from "../view/list.ts";
import type { PageMaker } from "../view/page.ts";
import { address, code, words } from "../view/parts.ts";

const fileLink = (id: string, format: string) =>
  html`<a download href="${address(`/downloads/invoices/${id}/${format}`)}">${format.toUpperCase()}</a>`;

export const invoiceList: List = {
  nouns: ["invoice"],
  filters: datedFilters(choiceFilter("type", invoiceTypes), choiceFilter("subject", invoiceSubjects, "For")),
  headers: ["Number", "Type", "Issued", "From", "To", "Tax", "Total", ""],
  read: through(api.listInvoices, (invoices) =>
    invoices.map((invoice) => {
      const signed = (minor: bigint) => money(invoice.type === "invoice" ? minor : -minor, invoice.currency);
      return [
        code(invoice.number),
        words(invoice.type),
        invoice.issued_on,
        invoice.issuer.name,
        invoice.recipient.name,
        signed(invoice.tax_minor),
        signed(invoice.total_minor),
        html`${fileLink(invoice.id, "pdf")} ${fileLink(invoice.id, "xml")}`,
      ];
    }),
  ),
};

export const invoiceFile =
  (format: "pdf" | "xml"): PageMaker =>
  async ({ ask }, { id }) => {
    const endpoint = format === "pdf" ? api.getInvoicePdf : api.getInvoiceXml;
    const { number } = await ask(api.getInvoice, { params: { id } });
    return {
      fileName: `${number}.${format}`,
      mediaType: endpoint.mediaType,
      content: await ask(endpoint, { params: { id } }),
    };
  };
