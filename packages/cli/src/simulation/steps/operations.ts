import * as api from "@moneyspine/contract/api";
import { permissions, runIfDue } from "@moneyspine/core";
import type { Permission } from "@moneyspine/stripe-sim";
import Stripe from "stripe";
import { call, type Steps } from "../actor.ts";
import { neverNeeded, shopUrl, type Actor } from "../world.ts";

/** It only reads, or needs a service to send to. The judge runs the first. */
const leftOut = ["check", "deliver_webhooks"];

export const workingJobs = ({ machine }: Actor) => machine.core.jobs.filter(({ name }) => !leftOut.includes(name));

export const operationSteps: Steps = {
  "run jobs": [
    12,
    async (actor) => {
      const jobs = workingJobs(actor);
      for (const job of Array.from({ length: 4 }, () => actor.dice.pick(jobs))) {
        actor.note(`job ${job.name}`);
        await runIfDue(actor.machine.core, job);
      }
    },
  ],
  // A day and more lets Stripe forget its idempotency keys.
  "let time pass": [
    6,
    async ({ world, dice, note }) => {
      const minutes = dice.pick([1, 2, 2, 11, 11, 45, 45, 70, 70, 400, 1500, 1500, 4400]);
      world.time.milliseconds += minutes * 60_000;
      note(`${minutes} minutes`);
    },
  ],
  "send a request again": [5, async (actor) => actor.choose(actor.world.unanswered.splice(0, 1))(actor)],
  "switch maintenance": [
    1,
    (actor) =>
      call(actor, api.setMaintenance, {
        body: { on: actor.dice.chance(0.1), hold_payouts: actor.dice.chance(0.5), reason: "Moving" },
      }),
  ],
  "move the platform's balance": [
    1,
    async ({ world: { stripe }, dice }) =>
      dice.pick([
        () => stripe.chargeFee(dice.between(1, 300)),
        () => stripe.topUp(dice.between(100, 9000)),
        () => stripe.payOut(),
        () => stripe.payOutManually(dice.between(100, 3000)),
        () => stripe.setExchangeRate("usd", dice.between(8500, 9900) / 10_000),
        () => stripe.setExchangeRate("cad", dice.between(6000, 7200) / 10_000),
      ])(),
  ],
  "change the key's permissions": [
    1.5,
    async ({ world: { stripe }, dice, note }) => {
      const lacking = dice.chance(0.35) ? dice.pick(permissions).ids.slice(0, 1) : [];
      stripe.configure({ deniedPermissions: [...neverNeeded, ...(lacking as Permission[])] });
      note(`the key lacks ${lacking[0] ?? "nothing"}`);
    },
  ],
  "sell through another app": [
    0.5,
    async ({ world: { stripe, outside, settings } }) => {
      // It has a key of its own.
      const { deniedPermissions } = structuredClone(stripe.configure());
      stripe.grantPermissions();
      const sdk = new Stripe(settings.STRIPE_SECRET_KEY, {
        host: "127.0.0.1",
        port: stripe.port,
        protocol: "http",
        telemetry: false,
      });
      const price = { currency: "eur", unit_amount: 1234, product_data: { name: "Elsewhere" } };
      const { id } = await sdk.v1.checkout.sessions.create({
        mode: "payment",
        managed_payments: { enabled: false },
        success_url: shopUrl,
        line_items: [{ quantity: 1, price_data: price }],
      });
      stripe.configure({ deniedPermissions });
      await stripe.pay(id);
      outside.foreignCharges.push(stripe.chargeOf(id));
    },
  ],
};
