import { html } from "hono/html";
import type { Desk } from "../desk.ts";
import type { Cell } from "./formats.ts";
import { address, type Html } from "./parts.ts";

export interface Page {
  title: string;
  /** Beside the title. */
  status?: Html;
  buttons?: Cell[];
  body: Html;
}

export type PageMaker = (
  desk: Desk,
  request: { id: string; query: Record<string, string> },
) => Promise<Page | { redirect: string }>;

const sections = {
  Overview: "",
  Orders: "/orders",
  Customers: "/customers",
  Sellers: "/sellers",
  Events: "/events",
  Accounts: "/accounts",
  Journal: "/journal",
  Books: "/books",
  Import: "/import",
  Inbox: "/inbox",
  Audit: "/audit",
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

export function layout(desk: Desk, path: string, { title, status, buttons = [], body }: Page, done?: string): Html {
  const { operator, installation, formToken, timeZone, show } = desk;
  const isCurrent = (sectionPath: string) => `/${path.split("/")[2] ?? ""}` === (sectionPath || "/");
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
              placeholder="Search any id, reference or email"
            />
          </form>
          <form method="post" action="/console/sign-out" class="who">
            <input type="hidden" name="form_token" value="${formToken}" />
            <span>${operator.name}${operator.role === "viewer" && " (read only)"}</span>
            <button>Sign out</button>
          </form>
        </div>
        <nav aria-label="Sections">
          ${Object.entries(sections).map(([name, sectionPath]) => html`<a href="${address(sectionPath)}" aria-current="${isCurrent(sectionPath) ? "page" : "false"}">${name}</a>`)}
        </nav>
      </header>
      <main id="content">
        ${done && html`<p class="alert good" role="status">${done}</p>`}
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
