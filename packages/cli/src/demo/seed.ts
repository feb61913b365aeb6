import { createClient, type Client } from "@moneyspine/client";
import type * as api from "@moneyspine/contract/api";
import { createApiKey } from "@moneyspine/core";
import type { Simulator } from "@moneyspine/stripe-sim";
import type { z } from "zod";
import type { Service } from "../service.ts";
import type { SavedState } from "../stack/data.ts";

type Demo = NonNullable<SavedState["demo"]>;

/** Made-up businesses, whose VAT ids have the right check digits. */
const businesses = {
  shop: {
    name: "Demo Shop GmbH",
    address: { line1: "Beispielweg 1", postal_code: "10115", city: "Berlin", country: "DE" },
    vat_id: "DE123456788",
  },
  pottery: {
    name: "Demo Pottery SARL",
    address: { line1: "1 rue de l'Exemple", postal_code: "87000", city: "Limoges", country: "FR" },
    vat_id: "FR11123456782",
  },
};

const rates = (de: string, fr: string, treatment: "standard" | "reduced") => [
  { country: "DE", percent: de, treatment },
  { country: "FR", percent: fr, treatment },
  { country: "*", percent: "0", treatment: "zero_rated" as const },
];

const prices = (eur: number, usd: number) => [
  { currency: "EUR", unit_amount_minor: eur },
  { currency: "USD", unit_amount_minor: usd },
];

const catalogue: Record<string, z.input<typeof api.productTerms>> = {
  mug: {
    name: "Stoneware mug",
    description: "Sold by a seller, who pays 10% commission.",
    seller: "pottery",
    prices: prices(2380, 2600),
    tax_rates: rates("19", "20", "standard"),
  },
  handbook: {
    name: "Bookkeeping handbook",
    description: "Taxed at the reduced rate.",
    prices: prices(3210, 3500),
    tax_rates: rates("7", "5.5", "reduced"),
  },
  poster: {
    name: "Double-entry poster",
    description: "The shop's own, in a run of 100.",
    prices: prices(2000, 2200),
    tax_rates: rates("19", "20", "standard"),
  },
};

const club = {
  kind: "plan" as const,
  name: "Bookkeepers' club",
  description: "A prepaid month. Or subscribe below, and Stripe bills you.",
  prices: prices(900, 1000),
  plan: { tier: "member", duration_days: 30, grace_days: 3, limits: { downloads: 20 } },
};

/** The keys of a local stack: one that can do everything, and the Worker's. */
export async function createStackKeys(core: Service["core"]): Promise<{ apiKey: string; edgeKey: string }> {
  const newKey = async (name: string, scope: "all" | "edge") =>
    (await core.transact((tx) => createApiKey(tx, core.random, { name, scopes: [scope] }, "cli:dev"))).secret;
  return { apiKey: await newKey("local stack", "all"), edgeKey: await newKey("local Worker", "edge") };
}

/** Makes the demo's keys and catalogue on new data, and points its webhook endpoint at where the shop is now. */
export async function setUpDemo(
  { core, url }: Service,
  shopUrl: string,
  earlier: Demo | undefined,
  simulator: Simulator | undefined,
): Promise<Demo> {
  const { apiKey, edgeKey } = earlier ?? (await createStackKeys(core));
  const moneyspine = createClient({ url, apiKey });
  if (!earlier) await stockShelves(moneyspine, simulator);

  const webhookUrl = `${shopUrl}/webhooks/moneyspine`;
  const { data: endpoints } = await moneyspine.listWebhookEndpoints({ query: { limit: 100 } });
  const registered = endpoints.find(({ id }) => id === earlier?.endpointId);
  if (earlier && registered?.url === webhookUrl) return earlier;

  if (registered) await moneyspine.disableWebhookEndpoint({ params: { id: registered.id } });
  const endpoint = await moneyspine.createWebhookEndpoint({ body: { url: webhookUrl, event_types: ["order.paid"] } });
  return { apiKey, edgeKey, endpointId: endpoint.id, webhookSecret: String(endpoint.secret) };
}

async function stockShelves(moneyspine: Client, simulator: Simulator | undefined): Promise<void> {
  await moneyspine.setInvoicing({ body: { legal_details: businesses.shop, commission_tax_percent: "19" } });
  // Against a sandbox the mug is refused until its seller has onboarded.
  const account = simulator?.createConnectedAccount({ country: "FR" });
  await moneyspine.saveSeller({
    params: { external_id: "pottery" },
    body: {
      name: "Demo Pottery",
      legal_details: businesses.pottery,
      commission_percent: "10",
      stripe_account_id: account?.id,
    },
  });
  for (const [sku, body] of Object.entries(catalogue)) await moneyspine.publishProduct({ params: { sku }, body });
  for (const currency of ["EUR", "USD"]) {
    await moneyspine.setTopUpLimits({
      params: { currency },
      body: { minimum_minor: 500, maximum_minor: 50_000, daily_minor: 100_000 },
    });
  }
  await moneyspine.publishProduct({ params: { sku: "club" }, body: club });
  if (simulator) {
    simulator.createPrice({
      id: "price_club_monthly",
      productId: "prod_club",
      productName: club.name,
      unitAmount: 900,
      currency: "eur",
      interval: "month",
    });
    await moneyspine.mapStripePrice({ params: { id: "price_club_monthly" }, body: { plan: "club" } });
  }
  await moneyspine.setStock({ params: { sku: "poster" }, body: { on_hand: 100 } });
}
