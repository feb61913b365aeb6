import { randomBytes } from "node:crypto";
import * as api from "@moneyspine/contract/api";
import { addOperator, signInLink } from "@moneyspine/core";
import { TOTP } from "otpauth";
import { hour, minute } from "./core.ts";
import { goods, payOut, publishGig, seats } from "./marketplace.ts";
import { otherIntegration, runImport } from "./other-integration.ts";
import { startReceiver } from "./servers.ts";
import { chargeOf, item, type Shop } from "./shop.ts";

/** A name that would add an element to any page that took it for markup. */
export const hostileName = `Zoë <img id=injected src=x> & "co"`;

/** Adds a person, and returns their password and a link that signs them in. */
export function hire(shop: Shop, name: string, role: "viewer" | "operator" = "operator") {
  return shop.core().transact(async (tx) => ({
    ...(await addOperator(tx, randomBytes, { name, role }, "cli:test")),
    link: await signInLink(tx, randomBytes, { name, origin: shop.edge.coreUrl, lifeSeconds: 600 }, "cli:test"),
  }));
}

/** What an authenticator app with this secret shows now. */
export const totpCode = (shop: Shop, secret: string) =>
  new TOTP({ secret }).generate({ timestamp: shop.clock.now().getTime() });

export async function signInAs(shop: Shop, name: string, role?: "viewer" | "operator") {
  await hire(shop, name, role);
  return signInAgain(shop, name);
}

/** A signed-in person with no browser. Nothing follows a redirect. */
export async function signInAgain(shop: Shop, name: string) {
  const origin = shop.edge.coreUrl;
  const link = await shop
    .core()
    .transact((tx) => signInLink(tx, randomBytes, { name, origin, lifeSeconds: 600 }, "cli:test"));
  const signedIn = await fetch(link, { redirect: "manual" });
  const cookie = String(signedIn.headers.get("set-cookie")?.split(";")[0]);
  async function request(path: string, form?: Record<string, string>, headers: Record<string, string> = {}) {
    const response = await fetch(`${origin}/console${path}`, {
      redirect: "manual",
      headers: { cookie, origin, ...headers },
      ...(form && { method: "POST", body: new URLSearchParams(form) }),
    });
    const markup = await response.text();
    const hidden = Object.fromEntries(
      [...markup.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map(([, field = "", value = ""]) => [
        field,
        value,
      ]),
    );
    const text = markup.replaceAll(/<[^>]+>/g, " ").replaceAll(/\s+/g, " ");
    return {
      status: response.status,
      headers: response.headers,
      location: response.headers.get("location"),
      hidden,
      text,
      links: [...markup.matchAll(/<a [^>]*href="\/console([^"]*)"[^>]*>([^<]*)</g)].map(
        ([, href = "", label = ""]) => ({
          href: href.replaceAll("&amp;", "&"),
          label: label.trim(),
        }),
      ),
    };
  }
  /** Opens a form, and returns the function that sends it. */
  async function open(path: string) {
    const { hidden } = await request(path);
    return (form: Record<string, string>) => request(path, { ...hidden, ...form });
  }
  const submit = async (path: string, form: Record<string, string>) => (await open(path))(form);
  /** Sends a form that has a preview, and confirms that. A refusal of the preview is returned as it is. */
  async function confirm(path: string, form: Record<string, string>) {
    const preview = await submit(path, form);
    return preview.status === 200 ? request(path, preview.hidden) : preview;
  }
  return { request, open, submit, confirm };
}

/** Pays an order whose event then fails until it is dead-lettered. The cause is mended, and the order left unsettled. */
export async function deadLetter(shop: Shop) {
  const { order, session } = await shop.checkOut({ expires_in_seconds: 23 * hour });
  await shop.stripe.pay(session);
  const mend = await shop.database.breakInserts("payments");
  await shop.stripe.deliver({ types: ["checkout.session.completed"] });
  shop.stripe.forget();
  for (const wait of [minute, 10 * minute, hour, 6 * hour]) await shop.pass(wait, "retry_events");
  await mend();
  const { data } = await shop.call(api.listStripeEvents, { query: { status: "dead_lettered" } });
  return { order, eventId: String(data[0]?.id) };
}

/** Leaves something on every page of the console, and in its queue. */
export async function tradeForADay(shop: Shop, customer: string) {
  const { call, stripe } = shop;
  await shop.restart({ UNAPPLIED_PAYMENTS: "operator" });
  await call(api.createWebhookEndpoint, { body: { url: (await startReceiver()).url } });
  await call(api.saveCustomer, { params: { external_id: customer }, body: { email: "buyer@example.com" } });
  await shop.seller("pottery", { hold_days: 0, name: "Stoneware Studio" });
  await publishGig(shop);
  await shop.plan("club", 900);
  await shop.buy({ customer, lines: [{ sku: "club" }] });
  await shop.adjust(1500, { customer });

  const tax = { percent: "19", country: "DE", inclusive: true };
  const lines = [
    { ...goods("pottery", 2380), sku: "mug", name: "Stoneware mug", quantity: 2, tax },
    { ...item(2000), name: `Poster for ${customer}`, tax },
  ];
  const order = await shop.buy({
    customer,
    lines,
    reference: "SHOP-1042",
    metadata: { note: customer },
    use_wallet: false,
  });
  await shop.refund(order, { lines: [{ position: 0, quantity: 1 }], reason: `Chipped, says ${customer}` });
  const ticketOrder = await shop.buy({ customer, ...seats(2) });
  await payOut(shop);
  stripe.openDispute(chargeOf(await shop.buy({ customer: "other", lines: [item(12_900)] })));
  await stripe.pay((await shop.checkOut({ customer: "other" })).session, { amount: 4500 });
  await stripe.deliver();
  const awaited = await shop.order({ customer: "other", provider: "manual", lines: [item(124_000)] });
  const other = otherIntegration(shop);
  await other.refund(await other.sell({ transfer_group: `Cart of ${customer}` }), { amount: 2000 });
  await runImport(shop);
  await shop.runJobs("deliver_webhooks");
  await shop.findings();
  return { order: await shop.read(order), ticketOrder, awaited };
}
