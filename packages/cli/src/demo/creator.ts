import { ApiProblem, type Client } from "@moneyspine/client";
import { Hono } from "hono";
import { csrf } from "hono/csrf";
import { html } from "hono/html";
import { demoLayout } from "./page.ts";

/** What a platform does for a creator: an account, a link to Stripe's onboarding, then an event on sale. */
export async function startOnboarding(
  moneyspine: Client,
  creator: string,
  shopUrl: string,
): Promise<{ url: string; accountId: string }> {
  const params = { external_id: creator };
  const address = { line1: "1 Roof Street", city: "Portland", state: "OR", postal_code: "97201", country: "US" };
  await moneyspine.saveSeller({
    params,
    body: {
      name: "Rooftop Sessions",
      commission_percent: "0",
      legal_details: { name: "Rooftop Sessions LLC", address, tax_number: "00-0000000" },
      commission_tax: { country: "US", percent: "0", treatment: "out_of_scope" },
    },
  });
  const account = await moneyspine.createPayoutAccount({
    params,
    body: { country: "US", email: `${creator}@example.com` },
  });
  const { url } = await moneyspine.createOnboardingLink({
    params,
    body: { return_url: `${shopUrl}/creator`, refresh_url: `${shopUrl}/creator` },
  });
  return { url, accountId: String(account.stripe_account_id) };
}

function undefinedIfRefused(error: unknown): undefined {
  if (error instanceof ApiProblem && error.status < 500) return undefined;
  throw error;
}

/** Returns the SKU of the event's one ticket type. The event has its creator's id. */
export async function publishConcert(moneyspine: Client, creator: string): Promise<string> {
  const params = { external_id: creator };
  const sku = `${creator}-standing`;
  // Saving replaces the whole event, and people may hold tickets for the date that it has.
  const published = await moneyspine.getTicketedEvent({ params }).catch(undefinedIfRefused);
  const startsAt = published?.starts_at ?? new Date(Date.now() + 365 * 86_400_000).toISOString();
  const standing = { sku, name: "Standing", unit_amount_minor: 2000, capacity: 100 };
  await moneyspine.saveTicketedEvent({
    params,
    body: { seller: creator, name: "Rooftop concert", currency: "EUR", starts_at: startsAt, ticket_types: [standing] },
  });
  await moneyspine.publishTicketedEvent({ params });
  return sku;
}

const noSuchTicket = "No ticket for this concert has that code.";
const atTheDoor: Partial<Record<ApiProblem["code"], string>> = {
  already_checked_in: "This ticket has been used already.",
  ticket_void: "This ticket is void.",
  not_found: noSuchTicket,
  invalid_request: noSuchTicket,
};

const creator = "creator";
const params = { external_id: creator };

/** The demo's one creator, in the US. A real platform would take their id from its own sign-in. */
export function creatorPages(moneyspine: Client, shopUrl: string): Hono {
  async function page(message = "", tone = "good") {
    const account = await moneyspine.refreshPayoutAccount({ params }).catch(undefinedIfRefused);
    const steps = account?.ready
      ? html`<p>Your Stripe account in ${account.country} is ready.</p>
          <form method="post" action="/creator/publish"><button>Publish a concert</button></form>
          <h2>At the door</h2>
          <form method="post" action="/creator/check-in">
            <label>Ticket code <input name="code" required size="34" /></label> <button>Check in</button>
          </form>`
      : html`<form method="post" action="/creator/onboard"><button>Set up payouts</button></form>`;
    return demoLayout(
      html`<h1>Creator</h1>
        <p id="message" class="${message && tone}" role="status">${message}</p>
        ${steps}
        <p><a href="/">Back to the shop</a></p>`,
    );
  }

  return new Hono()
    .use(csrf())
    .get("/", (c) => c.html(page()))
    .post("/onboard", async (c) => c.redirect((await startOnboarding(moneyspine, creator, shopUrl)).url, 303))
    .post("/publish", (c) => c.html(publishConcert(moneyspine, creator).then(() => page("The concert is on sale."))))
    .post("/check-in", async (c) => {
      await moneyspine.checkIn({ params, body: { code: new URLSearchParams(await c.req.text()).get("code") ?? "" } });
      return c.html(page("Checked in."));
    })
    .onError((error, c) => {
      const known = error instanceof ApiProblem && c.req.path.endsWith("/check-in") && atTheDoor[error.code];
      return c.html(page(known || "Something went wrong on our side. Please try again.", "bad"));
    });
}
