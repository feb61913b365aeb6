import { html } from "hono/html";

/** Markup in which every interpolated value has been escaped. */
export type Html = ReturnType<typeof html>;

/** A name of ours, such as `refund_granted` or `order.paid`, as words. */
export const words = (name: string) => name.replaceAll(/[._]/g, " ").replace(/^./, (first) => first.toUpperCase());

const statesByTone = {
  good: "paid succeeded delivered processed applied approved active trialing published valid won ready clean",
  bad: "failed dead_lettered lost refused rejected open void past_due paused not_ready",
  wait: "pending processing requested awaited inquiry cancelling incomplete unsent",
};

export function badge(state: string): Html {
  const tone = Object.entries(statesByTone).find(([, states]) => states.split(" ").includes(state))?.[0] ?? "";
  return html`<span class="badge ${tone}">${words(state)}</span>`;
}

export const code = (text: string | null) => (text === null ? null : html`<code>${text}</code>`);

export const link = (href: string, label: string | Html | null) => html`<a href="${href}">${label}</a>`;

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

/** Links that narrow a list to one value of a parameter. */
export const tabs = (path: string, name: string, values: readonly string[], chosen: string | undefined) =>
  html`<nav class="tabs" aria-label="Filter">
    ${[undefined, ...values].map(
      (value) =>
        html`<a href="${address(path, { [name]: value })}" aria-current="${String(value === chosen)}"
          >${words(value ?? "all")}</a
        >`,
    )}
  </nav>`;

export const olderLink = (
  path: string,
  query: Record<string, string>,
  { next_cursor: cursor }: { next_cursor: string | null },
) => cursor && html`<p class="more"><a class="button" href="${address(path, { ...query, cursor })}">Older</a></p>`;
