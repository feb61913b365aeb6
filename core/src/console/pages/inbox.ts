import * as api from "@moneyspine/contract/api";
import { html } from "hono/html";
import { button } from "../actions/button.ts";
import { choiceFilter, datedFilters, through, type List } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import { textFilter, type PageMaker } from "../view/page.ts";
import { address, badge, code, idLink, link, section, words } from "../view/parts.ts";

export const stripeEventList: List = {
  nouns: ["Stripe event"],
  filters: datedFilters(choiceFilter("status", api.eventStatuses), textFilter("type")),
  headers: ["Received", "Type", "Status", "Object", "Deliveries", "Failures"],
  read: through(api.listStripeEvents, (events) =>
    events.map((event) => [
      event.received_at,
      link(address(`/inbox/${event.id}`), event.type),
      badge(event.outcome ?? event.status),
      code(event.object_id),
      event.deliveries,
      event.attempts,
    ]),
  ),
};

export const webhookList: List = {
  nouns: ["webhook"],
  filters: datedFilters(choiceFilter("delivery", ["unsent", "pending", "failed"]), textFilter("type")),
  headers: ["Made", "Type", "Id", "Deliveries", ""],
  read: through(api.listWebhookEvents, (events, desk) =>
    events.map(({ id, timestamp, type, deliveries }) => [
      timestamp,
      type,
      idLink(id),
      deliveries.map(({ state }) => words(state)).join(", ") || "No endpoint",
      deliveries.some(({ state }) => state === "failed") && button(desk, "resend", id),
    ]),
  ),
};

export const noticeList: List = {
  nouns: ["notice"],
  filters: datedFilters({ name: "state", label: "State", choices: { "": "Open", resolved: "Resolved" } }),
  headers: ["Raised", "What", "About", "Detail", ""],
  read: through(api.listNotices, async (notices, desk) => {
    const named = await namesFor(
      desk,
      notices.map((notice) => notice.subject_id),
    );
    return notices.map((notice) => [
      notice.raised_at,
      words(notice.kind),
      named(notice.subject_id),
      notice.message,
      notice.resolved_at ?? button(desk, "dismiss", notice.id),
    ]);
  }),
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
