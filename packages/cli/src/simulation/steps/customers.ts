import * as api from "@moneyspine/contract/api";
import { call, chooseRow, type Steps } from "../actor.ts";
import { returnUrls, sessionIn } from "../catalogue.ts";
import { ownPath } from "./buying.ts";

export const customerSteps: Steps = {
  "open two Subscribe pages and pay both": [
    0.5,
    async (actor) => {
      const open = (price: string) =>
        call(actor, api.subscribe, { params: ownPath(actor), body: { price, ...returnUrls } });
      const pages = [await open("price_basic"), await open("price_pro")];
      for (const { url } of pages.toReversed()) if (url) await actor.world.stripe.pay(sessionIn(url));
    },
  ],
  "move to the cheaper price, and refund the last invoice in the Dashboard": [
    0.7,
    async (actor) => {
      const { id, charge } = await chooseRow<"id" | "charge">(
        actor,
        `SELECT provider_charge_id AS charge, subscription_id AS id
         FROM stripe_invoices JOIN payments USING (order_id) WHERE provider = 'stripe'`,
      );
      await call(actor, api.changeSubscription, { params: { id }, body: { price: "price_basic" } });
      actor.world.stripe.refundFromDashboard(charge);
    },
  ],
  "delete a customer in the Dashboard": [
    0.3,
    async ({ world: { stripe }, choose }) => stripe.deleteCustomer(choose(stripe.records().customer).id),
  ],
  "take given credit back": [
    0.5,
    async (actor) => {
      const { id, customer, currency } = await chooseRow<"id" | "customer" | "currency">(
        actor,
        `SELECT given.id, external_id AS customer, currency
         FROM wallet_adjustments AS given JOIN customers ON customers.id = customer_id WHERE amount_minor > 0`,
      );
      const amountMinor = -actor.dice.between(1, 1000);
      await call(actor, api.adjustWallet, {
        params: { external_id: customer },
        body: { currency, amount_minor: amountMinor, takes_back: id, actor: "support", reason: "A mistake" },
      });
    },
  ],
};
