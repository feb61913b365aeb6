import { html } from "hono/html";
import type { Desk } from "../desk.ts";
import type { Page } from "./page.ts";
import { address, tabs, type Html } from "./parts.ts";

/** Each section's pages, the first of which it opens on. */
const sections: Record<string, Record<string, string>> = {
  Overview: { Overview: "" },
  Orders: {
    Orders: "/orders",
    Payments: "/payments",
    Refunds: "/refunds",
    "Bank transfers": "/bank-transfers",
    Invoices: "/invoices",
  },
  Disputes: { Disputes: "/disputes" },
  Customers: { Customers: "/customers" },
  Sellers: { Sellers: "/sellers" },
  Events: { Events: "/events", Tickets: "/tickets" },
  Books: {
    Reports: "/books",
    Accounts: "/accounts",
    Journal: "/journal",
    "Balance transactions": "/balance-transactions",
    Export: "/export",
  },
  Import: { Import: "/import", "Imported sales": "/imported-sales" },
  Inbox: { "Stripe events": "/inbox", "Webhooks to you": "/webhooks", Notices: "/notices" },
  Audit: { Audit: "/audit" },
};

const document = (title: string, body: Html) =>
  html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Moneyspine</title>
        <link rel="stylesheet" href="/console/style.css" />
        <link rel="icon" href="/console/icon.svg" />
      </head>
      <body>
        ${body}
      </body>
    </html>`;

/** For somebody who has not signed in. */
export const bareLayout = (title: string, content: Html) =>
  document(title, html`<main class="alone">${content}</main>`);

export function layout(desk: Desk, path: string, { title, status, buttons = [], body }: Page, outcome?: Html): Html {
  const { operator, installation, formToken, timeZone, show } = desk;
  const current = `/${path.split("/")[2] ?? ""}`.replace(/\/$/, "");
  const isCurrent = (pages: Record<string, string>) => Object.values(pages).includes(current);
  const siblings = Object.entries(Object.values(sections).find(isCurrent) ?? {});
  const hrefs = Object.fromEntries(siblings.map(([name, own]) => [name, address(own)]));
  return document(
    title,
    html`<a class="skip" href="#content">Skip to the content</a>
      <header class="top">
        <div class="bar">
          <a class="brand" href="/console"><img src="/console/icon.svg" alt="" width="22" height="22" />Moneyspine</a>
          ${!installation.livemode && html`<span class="badge wait">Test mode</span>`}
          <form action="/console/search" role="search">
            <input
              type="search"
              name="q"
              maxlength="255"
              required
              aria-label="Search"
              placeholder="Search any id, reference, name or email"
            />
          </form>
          <form method="post" action="/console/sign-out" class="who">
            <input type="hidden" name="form_token" value="${formToken}" />
            <span>${operator.name}${operator.role === "viewer" && " (read only)"}</span>
            <button>Sign out</button>
          </form>
        </div>
        <nav aria-label="Sections">
          ${Object.entries(sections).map(([name, pages]) => html`<a href="${address(Object.values(pages)[0] ?? "")}" aria-current="${isCurrent(pages) ? "page" : "false"}">${name}</a>`)}
        </nav>
      </header>
      <main id="content">
        ${siblings.length > 1 && tabs("Pages of this section", hrefs, address(current))} ${outcome}
        <header>
          <h1>${title}</h1>
          ${status}
          <div class="buttons">${buttons.map(show)}</div>
        </header>
        ${body}
      </main>
      <footer>Stripe account ${installation.stripeAccountId}. Times are in ${timeZone}.</footer>`,
  );
}
