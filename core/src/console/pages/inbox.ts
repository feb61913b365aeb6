import * as api from "@moneyspine/contract/api";
import { html } from "hono/html";
import { button } from "../actions/button.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, badge, code, idLink, link, olderLink, section, tabs, words } from "../view/parts.ts";

export const inboxPage: PageMaker = async ({ ask, table }, { query }) => {
  const page = await ask(api.listStripeEvents, { query });
  const rows = page.data.map((event) => [
    event.received_at,
    link(address(`/inbox/${event.id}`), event.type),
    badge(event.outcome ?? event.status),
    code(event.object_id?.slice(0, 36) ?? null),
    event.deliveries,
    event.attempts,
  ]);
  return {
    title: "Stripe events",
    body: html`<div class="stack">
      ${tabs("/inbox", "status", api.eventStatuses, query.status)}
      ${table(["Received", "Type", "Status", "Object", "Deliveries", "Failures"], rows, { empty: "No events." })}
      ${olderLink("/inbox", query, page)}
    </div>`,
  };
};

export const stripeEventPage: PageMaker = async (desk, { id }) => {
  const event = await desk.ask(api.getStripeEvent, { params: { id } });
  return {
    title: event.type,
    status: badge(event.outcome ?? event.status),
    buttons: [button(desk, "replay", id), event.status !== "processed" && button(desk, "ignore", id)],
    body: html`${event.status !== "processed" && event.last_error && html`<p class="alert bad">${event.last_error}</p>`}
    ${desk.facts({
      Id: code(id),
      Object: idLink(event.object_id),
      "Connected account": idLink(event.account),
      Received: event.received_at,
      By: words(event.source),
      Deliveries: event.deliveries,
      Failures: event.attempts,
      "Next attempt": event.next_attempt_at,
      "Dead-lettered": event.dead_lettered_at,
      Processed: event.processed_at,
    })}
    ${section("Body, as it arrived", html`<pre class="card">${event.body ?? "It has been purged."}</pre>`)}`,
  };
};
