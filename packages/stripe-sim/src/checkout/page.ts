import { html } from "hono/html";
import { formatAmount } from "../balance/currencies.ts";
import { layout, type Markup } from "../pages/layout.ts";
import { formatRecurring } from "../prices/recurring.ts";
import { follow, get, type World } from "../world/world.ts";
import { methodTypes } from "./create.ts";

const submitLabels: Record<string, string> = { setup: "Save card", subscription: "Subscribe" };

export function paymentPage(world: World, sessionId: string): Markup {
  const session = get(world, "checkout.session", sessionId);
  const back = session.cancel_url && html`<p><a href="${session.cancel_url}">Back</a></p>`;
  if (session.status !== "open") {
    return layout(
      session.status === "expired" ? "This checkout has expired" : "This checkout is complete",
      html`${back}`,
    );
  }

  const details = world.state.sessionDetails[session.id];
  const rows = details?.lineItems.map(
    (line) =>
      html`<tr>
        <td>${line.quantity} × ${line.description}</td>
        <td>
          ${line.price?.recurring ? formatRecurring(line.price, Number(line.quantity)) : formatAmount(line.amount_total, line.currency)}
        </td>
      </tr>`,
  );
  const trialDays = details?.subscriptionData?.trial_period_days;
  const summary =
    session.mode === "setup"
      ? html`<p>Save a card for later payments.</p>`
      : html`<table>
            ${rows}
            <tr>
              <th scope="row">Total</th>
              <td><strong>${formatAmount(Number(session.amount_total), String(session.currency))}</strong></td>
            </tr>
          </table>
          ${trialDays && html`<p>${trialDays}-day free trial</p>`}`;
  const { submit, after_submit: afterSubmit, terms_of_service_acceptance: terms } = session.custom_text;
  const needsConsent = session.consent_collection?.terms_of_service === "required";
  const error =
    follow(world, "payment_intent", session.payment_intent ?? details?.declinedIntent)?.last_payment_error ??
    follow(world, "setup_intent", session.setup_intent)?.last_setup_error;
  const button = (type: string, action: string, label: string) =>
    session.payment_method_types.includes(type) && html`<button name="action" value="${action}">${label}</button>`;

  return layout(
    "Checkout",
    html`${summary} ${needsConsent && html`<p>${terms?.message ?? "I agree to the terms of service."}</p>`}
      ${error && html`<p role="alert">${error.message}</p>`} ${submit && html`<p>${submit.message}</p>`}
      <form method="post">
        ${button(methodTypes.card, "card", submitLabels[session.mode] ?? "Pay")}
        ${button(methodTypes.card, "decline", "Decline card")}
        ${button(methodTypes.delayed, "delayed", "Pay by bank debit")}
      </form>
      ${afterSubmit && html`<p>${afterSubmit.message}</p>`} ${back}`,
  );
}
