import { html } from "hono/html";

/** Markup in which every interpolated value has been escaped. */
export type Html = ReturnType<typeof html>;

/** A name of ours, such as `refund_granted` or `order.paid`, as words. */
export const words = (name: string) => name.replaceAll(/[._]/g, " ").replace(/^./, (first) => first.toUpperCase());

/** Markup that knows its own plain text, which is what a CSV has in its place. */
export type Labelled = Html & { text: string };

const labelled = (markup: Html, text: string): Labelled => Object.assign(markup, { text });

const statesByTone = {
  good: "paid succeeded delivered processed applied approved active trialing published valid won ready clean",
  bad: "failed dead_lettered lost refused rejected open void past_due paused not_ready buyer_is_owed charged_back",
  wait: "pending processing requested awaited inquiry cancelling incomplete unsent refund_pending late",
};

export function badge(state: string): Labelled {
  const tone = Object.entries(statesByTone).find(([, states]) => states.split(" ").includes(state))?.[0] ?? "";
  return labelled(html`<span class="badge ${tone}">${words(state)}</span>`, words(state));
}

export const code = (text: string | null) => (text === null ? null : labelled(html`<code>${text}</code>`, text));

export const link = (href: string, label: string | Labelled | null) =>
  labelled(html`<a href="${href}">${label}</a>`, typeof label === "string" ? label : (label?.text ?? ""));

/** A page's address, without the parameters that are not set. */
export function address(path: string, query: Record<string, string | undefined> = {}): string {
  const search = new URLSearchParams(filledIn(query)).toString();
  return `/console${path}${search && `?${search}`}`;
}

export const filledIn = (fields: Record<string, string | undefined>): Record<string, string> =>
  Object.fromEntries(Object.entries(fields).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])));

export const orderLink = (id: string | null) => id && link(address(`/orders/${id}`), code(id));

/** Search knows every id, so this leads to whatever it names. */
export const idLink = (id: string | null) => id && link(address("/search", { q: id }), code(id));

export const section = (title: string, content: Html | Html[], aside?: Html | false) =>
  html`<section>
    <header>
      <h2>${title}</h2>
      ${aside}
    </header>
    ${content}
  </section>`;

/** Links to views of one thing, by their labels. */
export const tabs = (name: string, hrefs: Record<string, string>, chosen: string) =>
  html`<nav class="tabs" aria-label="${name}">
    ${Object.entries(hrefs).map(([label, href]) => html`<a href="${href}" aria-current="${String(href === chosen)}">${label}</a>`)}
  </nav>`;

export const nextLink = (path: string, query: Record<string, string>, cursor: string | null) =>
  cursor && html`<p class="more"><a class="button" href="${address(path, { ...query, cursor })}">Next page</a></p>`;

/** @example counted(1200, "order") // "1,200 orders" */
export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
