import { html } from "hono/html";
import { missing } from "../api/errors.ts";
import { formatAmount } from "../balance/currencies.ts";
import { layout, type Markup } from "../pages/layout.ts";
import { get, type World } from "../world/world.ts";

export function receiptPage(world: World, chargeId: string): Markup {
  const charge = get(world, "charge", chargeId);
  if (!charge.paid) throw missing("receipt", chargeId);
  const date = new Date(charge.created * 1000).toISOString().slice(0, 10);
  return layout(
    "Receipt",
    html`<p><strong>${formatAmount(charge.amount, charge.currency)}</strong> paid on ${date}.</p>
      <p>${charge.description ?? charge.id}</p>`,
  );
}
