import { createBrowserClient, type BrowserClient } from "@moneyspine/client/browser";
import { byId } from "./dom.ts";

export type Order = Awaited<ReturnType<BrowserClient["getOrder"]>>;

let session: Promise<{ token: string; expires_at: string }> | undefined;

async function newToken() {
  const response = await fetch("/token", { method: "POST" });
  if (!response.ok) throw new Error(`The shop answered ${response.status}`);
  return response.json() as Promise<{ token: string; expires_at: string }>;
}

/** The client asks before every call, so a token is kept until its last minute. */
async function token(): Promise<string> {
  const kept = await session?.catch(() => undefined);
  if (kept && Date.parse(kept.expires_at) - Date.now() > 60_000) return kept.token;
  session = newToken();
  return (await session).token;
}

export const buyer = createBrowserClient({ url: byId("script").dataset.edge ?? "", token });

export const countryChoice = byId("country") as HTMLSelectElement;

/** What every order of this visitor says about them. */
export const choices = () => ({
  currency: countryChoice.selectedOptions[0]?.dataset.currency ?? "EUR",
  buyer: { country: countryChoice.value },
});

export const shopUrl = (query = "") => `${location.origin}/${query}`;
