import { html } from "hono/html";
import { missing } from "../api/errors.ts";
import { formatAmount } from "../balance/currencies.ts";
import { layout, type Markup } from "../pages/layout.ts";
import { get, where, type World } from "../world/world.ts";

export function invoicePage(world: World, invoiceId: string): Markup {
  const invoice = get(world, "invoice", invoiceId);
  if (invoice.status === "draft") throw missing("invoice", invoiceId);
  const row = (label: string | null, amount: number) =>
    html`<tr>
      <td>${label}</td>
      <td>${formatAmount(amount, invoice.currency)}</td>
    </tr>`;
  const lines = where(world, "line_item", "invoice", invoice.id).map((line) => row(line.description, line.amount));
  const taxes = invoice.total_taxes?.map((tax) => row(`Tax (${tax.tax_behavior})`, tax.amount));
  const button = html`<form method="post"><button name="action" value="card">Pay</button></form>`;
  return layout(
    `Invoice ${invoice.number}`,
    html`<table>
        ${lines} ${taxes} ${row("Total", invoice.total)} ${row("Amount due", invoice.amount_due)}
      </table>
      ${invoice.status === "open" ? button : html`<p>This invoice is ${invoice.status}.</p>`}`,
  );
}
