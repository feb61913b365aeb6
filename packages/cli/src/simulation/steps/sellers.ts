import * as api from "@moneyspine/contract/api";
import { call, chooseRow, type Steps } from "../actor.ts";
import { sellers } from "../catalogue.ts";
import type { Actor } from "../world.ts";
import { paidOrder } from "./money-back.ts";

const anAccount = async (actor: Actor) =>
  (await chooseRow(actor, "SELECT stripe_account_id AS id FROM sellers WHERE stripe_account_id IS NOT NULL")).id;

const amountFor = ({ dice }: Actor, sign = 1) => ({
  params: { external_id: dice.pick(sellers) },
  body: { currency: "EUR", amount_minor: sign * dice.between(1, 1500), reason: "Agreed" },
});

export const sellerSteps: Steps = {
  "onboard a new seller": [
    2,
    async (actor) => {
      const { stripe_account_id: id } = await call(actor, api.createPayoutAccount, {
        params: { external_id: "weaver" },
        body: { country: "FR" },
      });
      actor.world.stripe.onboard(String(id));
    },
  ],
  "pay sellers": [4, (actor) => call(actor, api.runPayouts)],
  "release an order": [
    1,
    async (actor) => call(actor, api.releaseOrder, { params: { id: (await paidOrder(actor)).id } }),
  ],
  "pause or resume a seller": [
    0.5,
    (actor) =>
      call(actor, api.pausePayouts, {
        params: { external_id: actor.dice.pick(sellers) },
        body: { paused: actor.dice.chance(0.3), reason: "Review" },
      }),
  ],
  "adjust a seller's balance": [
    1,
    (actor) => call(actor, api.adjustSellerBalance, amountFor(actor, actor.dice.pick([1, -1]))),
  ],
  "pay a seller from the bank": [0.7, (actor) => call(actor, api.recordOutsidePayout, amountFor(actor))],
  "write off a debt": [0.7, (actor) => call(actor, api.writeOffSellerDebt, amountFor(actor))],
  "replace a seller's account": [
    0.4,
    (actor) => {
      const [seller, country] = actor.dice.pick([
        ["potter", "DE"],
        ["band", "CA"],
      ] as const);
      const { id } = actor.world.stripe.createConnectedAccount({ country });
      return call(actor, api.replacePayoutAccount, {
        params: { external_id: seller },
        body: { stripe_account_id: id, reason: "Closed" },
      });
    },
  ],
  "change a payout schedule": [
    0.4,
    (actor) =>
      call(actor, api.saveSeller, {
        params: { external_id: "potter" },
        body: {
          commission_percent: "12.5",
          payout_schedule: actor.dice.pick([
            null,
            { interval: "daily" },
            { interval: "weekly", weekday: "friday" },
          ] as const),
        },
      }),
  ],
  "restrict or clear a seller": [
    1,
    async (actor) => actor.world.stripe[actor.dice.chance(0.25) ? "restrict" : "onboard"](await anAccount(actor)),
  ],
  "empty a seller's balance": [
    1,
    async (actor) => {
      const id = await anAccount(actor);
      const { stripe } = actor.world;
      for (const [currency, amount] of Object.entries(stripe.connectedBalance(id)))
        stripe.adjustConnectedBalance(id, -amount, currency);
      actor.note(`${id} has nothing left`);
    },
  ],
  "reverse a transfer in the Dashboard": [
    0.5,
    async ({ world: { stripe }, choose, dice, note }) => {
      const { id, amount } = choose(stripe.records().transfer);
      note(`${stripe.reverseFromDashboard(id, dice.between(1, amount)).amount} of ${id} is reversed`);
    },
  ],
};
