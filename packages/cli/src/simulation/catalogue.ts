import * as api from "@moneyspine/contract/api";
import { z } from "zod";
import { call } from "./actor.ts";
import { shopUrl, type Actor } from "./world.ts";

export const sellers = ["potter", "weaver", "band"];

export const gig = { external_id: "gig" };

export const seatCount = 12;

export const promotionUses = 3;

export const returnUrls = { success_url: `${shopUrl}/thanks` };

const eur = (amountMinor: number) => [{ currency: "EUR", unit_amount_minor: amountMinor }];

const business = (country: string, vatId: string) => ({
  name: "Business",
  address: { line1: "Street 1", city: "City", country },
  vat_id: vatId,
});

/** One of everything that can be sold, with limits low enough to be reached. */
export async function openShop(actor: Actor): Promise<void> {
  const { stripe, time, settings } = actor.world;
  const publish = (sku: string, terms: Omit<z.input<typeof api.productTerms>, "name">) =>
    call(actor, api.publishProduct, { params: { sku }, body: { name: sku, ...terms } });

  if (settings.DEFER_REVENUE) {
    await call(actor, api.setInvoicing, {
      body: { legal_details: business("DE", "DE136695976"), commission_tax_percent: "19" },
    });
  }
  for (const [seller, country] of [
    ["potter", "DE"],
    ["band", "CA"],
  ] as const) {
    await call(actor, api.saveSeller, {
      params: { external_id: seller },
      body: {
        commission_percent: "12.5",
        shipping_commission_percent: "3",
        legal_details: business("DE", "DE811907980"),
        stripe_account_id: stripe.createConnectedAccount({ country }).id,
      },
    });
  }
  await call(actor, api.saveSeller, {
    params: { external_id: "weaver" },
    body: {
      commission_percent: "7",
      legal_details: business("NL", "NL004495445B01"),
      fixed_fees: [{ currency: "EUR", amount_minor: 30 }],
    },
  });
  await publish("poster", { prices: eur(1999), tax_rates: [{ country: "*", percent: "19" }] });
  await call(actor, api.setStock, { params: { sku: "poster" }, body: { on_hand: 6 } });
  await publish("pack", {
    kind: "credit_pack",
    prices: [{ currency: "EUR", unit_amount_minor: 1000, credit_minor: 1200 }],
    credit_expires_in_days: 3,
  });
  await publish("extra", { kind: "plan_add_on", prices: eur(300), add_on: { limits: { seats: 1 } } });
  for (const [sku, rank] of [
    ["basic", 1],
    ["pro", 2],
  ] as const) {
    await publish(sku, {
      kind: "plan",
      prices: eur(900 * rank),
      tax_rates: settings.DEFER_REVENUE ? [{ country: "*", percent: "19" }] : [],
      plan: { tier: sku, rank, duration_days: 4, grace_days: 1, trial_days: 2 },
    });
    stripe.createPrice({ id: `price_${sku}`, unitAmount: 1100 * rank, currency: "eur", interval: "week" });
    await call(actor, api.mapStripePrice, { params: { id: `price_${sku}` }, body: { plan: sku } });
  }
  const types = [2000, 777].map((priceMinor, index) => ({
    sku: `seat${index}`,
    name: "Seat",
    unit_amount_minor: priceMinor,
    capacity: seatCount / 2,
  }));
  const startsAt = new Date(time.milliseconds + 400 * 86_400_000).toISOString();
  await call(actor, api.saveTicketedEvent, {
    params: gig,
    body: { seller: "band", name: "Gig", currency: "EUR", starts_at: startsAt, ticket_types: types },
  });
  await call(actor, api.publishTicketedEvent, { params: gig });

  const params = { currency: "EUR" };
  await call(actor, api.setTopUpLimits, {
    params,
    body: { minimum_minor: 100, maximum_minor: 10_000, daily_minor: 20_000 },
  });
  await call(actor, api.setReferralRewards, {
    params,
    body: { inviter_minor: 500, invitee_minor: 300, expires_in_days: 5 },
  });
  await call(actor, api.savePromotion, {
    params: { external_id: "sale" },
    body: { basis_points: 1500, codes: [{ code: "SALE" }], max_uses: promotionUses },
  });
  const { code } = await call(actor, api.openReferrals, { params: { external_id: "c1" } });
  await call(actor, api.attributeReferral, { params: { external_id: "c2" }, body: { code } });

  const cardholder = { external_id: "c1" };
  await stripe.pay(sessionIn((await call(actor, api.saveCard, { params: cardholder, body: returnUrls })).url));
  await call(actor, api.refreshEntitlement, { params: cardholder });
  await call(actor, api.testProvider, { body: { customer: "c1" } });
  await call(actor, api.configureProvider, { body: { unattended_charging: true, return_url: shopUrl } });
}

export const sessionIn = (url: string | null) => String(url?.match(/cs_\w+/));
