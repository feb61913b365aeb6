import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import type { Desk } from "../desk.ts";
import { address, code, section, words } from "../view/parts.ts";

/** The documents that these filters choose, or nothing if there are none. */
export async function invoicesSection({ ask, table }: Desk, title: string, query: object) {
  const { data } = await ask(api.listInvoices, { query });
  const rows = data.map((invoice) => {
    const file = (format: string) =>
      html`<a download href="${address(`/downloads/invoices/${invoice.id}/${format}`)}">${format.toUpperCase()}</a>`;
    return [
      code(invoice.number),
      words(invoice.type),
      invoice.issued_on,
      invoice.issuer.name,
      html`${file("pdf")} ${file("xml")}`,
      money(invoice.total_minor, invoice.currency),
    ];
  });
  return rows.length > 0 && section(title, table(["Number", "Type", "Issued", "From", "Download", "Total"], rows));
}
