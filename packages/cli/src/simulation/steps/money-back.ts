import * as api from "@moneyspine/contract/api";
import { call, chooseRow, type Steps } from "../actor.ts";
import { gig } from "../catalogue.ts";
import type { Actor } from "../world.ts";

export const paidOrder = (actor: Actor) =>
  chooseRow<"id" | "currency" | "left">(
    actor,
    "SELECT id, currency, paid_minor - refunded_minor - disputed_minor AS left FROM orders WHERE paid_minor > refunded_minor + disputed_minor",
  );

const ownCharge = ({ world: { stripe, outside }, choose }: Actor) =>
  choose(
    stripe.records().charge.filter(({ id, status }) => status === "succeeded" && !outside.foreignCharges.includes(id)),
  );

export const moneyBackSteps: Steps = {
  refund: [
    8,
    async (actor) => {
      const { between, chance, pick } = actor.dice;
      const { id, currency, left } = await paidOrder(actor);
      const part = { currency, amount_minor: between(1, Number(left)) };
      const body = {
        ...pick<object>([{}, part, part, { lines: [{ position: 0, quantity: 1 }] }]),
        destination: chance(0.15) ? "wallet" : "original",
        goodwill: chance(0.1),
        restock: chance(0.5),
      } as const;
      await call(actor, api.refundOrder, { params: { id }, body });
    },
  ],
  "report a failed delivery": [
    0.5,
    async (actor) =>
      call(actor, api.reportFulfilment, { params: { id: (await paidOrder(actor)).id }, body: { outcome: "failed" } }),
  ],
  "pay back what is owed": [
    2,
    async (actor) =>
      call(actor, api.refundPayment, {
        params: await chooseRow(actor, "SELECT id FROM payments WHERE owed_minor > 0"),
        body: { destination: actor.dice.pick(["original", "wallet"]) },
      }),
  ],
  "complete a refund by bank": [
    1,
    async (actor) =>
      call(actor, api.completeRefund, {
        params: await chooseRow(actor, "SELECT id FROM refunds WHERE state = 'pending' AND provider_refund_id IS NULL"),
        body: { outcome: actor.dice.pick(["succeeded", "failed"]), reason: "Bank" },
      }),
  ],
  "refund in the Dashboard": [
    2,
    async (actor) => {
      const { id, amount, amount_refunded: refunded } = ownCharge(actor);
      const refund = actor.world.stripe.refundFromDashboard(
        id,
        actor.dice.pick([undefined, actor.dice.between(1, Math.max(1, amount - refunded))]),
      );
      actor.note(`${refund.id} takes ${refund.amount} of ${id}`);
    },
  ],
  "let refunds wait or not": [
    1,
    async ({ world, dice }) => world.stripe.setRefundOutcome(dice.pick(["succeeded", "pending"])),
  ],
  "end or fail a refund": [
    3,
    async ({ world: { stripe }, choose, dice, note }) => {
      const { id, status } = stripe.finishRefund(
        choose(stripe.records().refund).id,
        dice.pick(["succeeded", "failed"]),
      );
      note(`${id} is ${status}`);
    },
  ],
  "open a dispute": [
    2.5,
    async (actor) => {
      const { dice, world, note } = actor;
      const { id, amount } = ownCharge(actor);
      const dispute = world.stripe.openDispute(id, {
        inquiry: dice.chance(0.2),
        ...(dice.chance(0.3) && { amount: dice.between(1, amount) }),
      });
      note(`${dispute.id} is ${dispute.status} for ${dispute.amount} of ${id}`);
    },
  ],
  "decide a dispute": [
    3,
    async ({ world: { stripe }, choose, dice, note }) => {
      const { id, status: before } = choose(
        stripe.records().dispute.filter(({ status }) => !["won", "warning_closed"].includes(status)),
      );
      const { status } =
        before === "warning_needs_response"
          ? stripe.escalateDispute(id)
          : stripe.closeDispute(id, dice.pick(["won", "lost"]));
      note(`${id} is ${status}`);
    },
  ],
  "bounce a debit": [
    1,
    async ({ world: { stripe }, choose, note }) => {
      const debits = stripe.records().charge.filter(({ id, status }) => id.startsWith("py_") && status === "succeeded");
      note(`${stripe.bounceDebit(choose(debits).id).id} bounces`);
    },
  ],
  "warn of fraud": [0.3, async (actor) => actor.world.stripe.warnOfFraud(ownCharge(actor).id)],
  "cancel the event": [0.2, (actor) => call(actor, api.cancelTicketedEvent, { params: gig, body: { reason: "Rain" } })],
};
