import { html } from "hono/html";
import type Stripe from "stripe";
import { formatAmount } from "../balance/currencies.ts";
import { layout, type Markup } from "../pages/layout.ts";
import { formatRecurring } from "../prices/recurring.ts";
import { formatDay } from "../subscriptions/calendar.ts";
import { itemOf } from "../subscriptions/period.ts";
import { get, linked, where, type World } from "../world/world.ts";

export function portalPage(world: World, sessionId: string): Markup {
  const { customer, return_url: returnUrl } = get(world, "billing_portal.session", sessionId);
  const plans = where(world, "subscription", "customer", customer)
    .filter(({ status }) => status !== "canceled")
    .map((subscription) => plan(world, subscription));
  const invoices = where(world, "invoice", "customer", customer)
    .filter(({ status }) => status !== "draft")
    .toReversed()
    .map(
      (invoice) =>
        html`<tr>
          <td><a href="${invoice.hosted_invoice_url}">${formatDay(invoice.created)}</a>, ${invoice.status}</td>
          <td>${formatAmount(invoice.total, invoice.currency)}</td>
        </tr>`,
    );
  return layout(
    "Billing",
    html`${plans.length > 0 ? plans : html`<p>You have no subscription.</p>`}
      <table>
        ${invoices}
      </table>
      ${returnUrl && html`<p><a href="${returnUrl}">Back</a></p>`}`,
  );
}

function plan(world: World, subscription: Stripe.Subscription): Markup {
  const { id, status, cancel_at: cancelAt } = subscription;
  const { price, quantity = 1, current_period_end: end } = itemOf(subscription);
  return html`<h2>${linked(world, "product", price.product).name}</h2>
    <p>
      ${formatRecurring(price, quantity)}, ${status.replace("_", " ")}. ${cancelAt ? "Ends" : "Renews"} on
      ${formatDay(cancelAt ?? end)}.
    </p>
    ${cancelAt === null && html`<form method="post"><button name="cancel" value="${id}">Cancel subscription</button></form>`}`;
}
