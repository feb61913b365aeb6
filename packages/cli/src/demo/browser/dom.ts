/** Elements are built and given text, so nothing from the API is ever read as HTML. */
import { explain } from "./errors.ts";

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flatMap((child) => child || []));
  return node;
}

export const actions = (...children: Child[]) => element("p", { className: "actions" }, ...children);

export type Tone = "good" | "wait" | "bad";

/** The message sticks to the top of the screen, however far down the buyer is. */
export function say(text: string, tone: Tone = "good"): void {
  Object.assign(byId("message"), { textContent: text, className: text && tone });
}

/** Does one thing at a time, so that a second click cannot place a second order. */
export async function act(work: () => Promise<void>): Promise<void> {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    say(explain(error), "bad");
  } finally {
    document.body.ariaBusy = "false";
  }
}

export function button(label: string, work: () => Promise<void>, className = ""): HTMLButtonElement {
  const onclick = () =>
    void act(() => {
      say("");
      return work();
    });
  return element("button", { className, onclick }, label);
}

/** It never ends, so the page stays busy until the browser has left it. */
export function goTo(url: string): Promise<never> {
  location.assign(url);
  return new Promise(() => {});
}

/** Both of the demo's currencies have two decimals. */
export const amount = (amountMinor: number, currency: string) =>
  new Intl.NumberFormat("en", { style: "currency", currency }).format(amountMinor / 100);

export const day = (time: string) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });
