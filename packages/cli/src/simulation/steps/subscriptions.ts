import * as api from "@moneyspine/contract/api";
import { call, chooseRow, type Steps } from "../actor.ts";
import { returnUrls, sessionIn } from "../catalogue.ts";
import type { Actor } from "../world.ts";
import { buy, ownPath } from "./buying.ts";

const subscriptionOf = (actor: Actor, billing: string) =>
  chooseRow<"id" | "customer">(
    actor,
    "SELECT subscriptions.id, external_id AS customer FROM subscriptions JOIN customers ON customers.id = customer_id WHERE billing = $1",
    [billing],
  );

const aPlan = ({ dice }: Actor) => dice.pick(["basic", "pro"]);

const aCardholder = ({ world, choose }: Actor) => choose(world.stripe.records().customer).id;

export const subscriptionSteps: Steps = {
  "buy a plan": [
    2,
    (actor) =>
      buy(actor, [
        { sku: aPlan(actor), trial: actor.dice.chance(0.2) || undefined },
        ...(actor.dice.chance(0.3) ? [{ sku: "extra" }] : []),
      ]),
  ],
  "extend or change a plan": [
    2,
    async (actor) => {
      const { id, customer } = await subscriptionOf(actor, "prepaid");
      await buy(actor, [{ sku: actor.dice.pick(["basic", "pro", "extra"]), subscription: id }], { customer });
    },
  ],
  "agree to renewal": [
    2,
    async (actor) => {
      const { id, customer } = await subscriptionOf(actor, "prepaid");
      if (actor.dice.chance(0.5)) {
        const params = { external_id: customer };
        await actor.world.stripe.pay(sessionIn((await call(actor, api.saveCard, { params, body: returnUrls })).url));
        await call(actor, api.refreshEntitlement, { params });
      }
      await call(actor, api.setAutoRenewal, {
        params: { id },
        body: { method: actor.dice.pick(["wallet", "card", "card"]), currency: "EUR", consent_text: "Renew" },
      });
    },
  ],
  "subscribe at Stripe": [
    1.5,
    async (actor) => {
      const { url } = await call(actor, api.subscribe, {
        params: ownPath(actor),
        body: { price: `price_${aPlan(actor)}`, ...returnUrls },
      });
      if (url) await actor.world.stripe.pay(sessionIn(url));
    },
  ],
  "cancel at Stripe": [
    0.4,
    async (actor) =>
      call(actor, api.cancelSubscription, {
        params: { id: (await subscriptionOf(actor, "stripe")).id },
        body: { when: actor.dice.pick(["now", "period_end", "never"]) },
      }),
  ],
  "change a subscription in the Dashboard": [
    0.5,
    async (actor) =>
      actor.world.stripe.changeFromDashboard(actor.choose(actor.world.stripe.records().subscription).id, {
        priceId: `price_${aPlan(actor)}`,
      }),
  ],
  "break or mend a card": [
    0.7,
    async (actor) =>
      actor.world.stripe.setCard(
        aCardholder(actor),
        actor.dice.pick(["ok", "ok", "declined", "authentication_required"]),
      ),
  ],
  "tax a subscriber": [
    0.3,
    async (actor) =>
      actor.world.stripe.setTax(aCardholder(actor), {
        percentage: 19,
        country: "DE",
        inclusive: actor.dice.chance(0.5),
      }),
  ],
  "pay an open invoice": [
    0.5,
    async ({ world: { stripe }, choose, dice }) =>
      stripe[dice.pick(["payInvoice", "payOutOfBand"])](
        choose(stripe.records().invoice.filter(({ status }) => status === "open")).id,
      ),
  ],
};
