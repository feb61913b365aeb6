import * as api from "@moneyspine/contract/api";
import { call, chooseRow, type Steps } from "../actor.ts";
import type { Actor } from "../world.ts";
import { paidOrder } from "./money-back.ts";

/** A transfer that meets the condition, with an amount that is often not the order's. */
async function statementLine(actor: Actor, condition: string) {
  const { reference, minor } = await chooseRow<"reference" | "minor">(
    actor,
    `SELECT provider_reference AS reference, external_minor AS minor FROM payment_intents AS intent JOIN orders ON orders.id = order_id
     WHERE intent.provider = 'manual' AND (${condition})`,
  );
  const { between, pick } = actor.dice;
  const dueMinor = Number(minor);
  const body = {
    currency: "EUR",
    amount_minor: pick([dueMinor, between(1, dueMinor), between(1, dueMinor), dueMinor + between(1, 900)]),
    difference: pick(["wait", "accept", "return"] as const),
    reason: "Statement",
  };
  return { params: { reference }, body };
}

const hasPayment = (condition: string) => `EXISTS (SELECT FROM payments WHERE order_id = orders.id AND ${condition})`;

export const bankTransferSteps: Steps = {
  "approve a transfer that may differ": [
    2,
    async (actor) =>
      call(
        actor,
        api.approveManualPayment,
        await statementLine(actor, `intent.state = 'open' OR ${hasPayment("awaits_rest")}`),
      ),
  ],
  "correct a transfer": [
    2,
    async (actor) => call(actor, api.correctManualPayment, await statementLine(actor, hasPayment("true"))),
  ],
  "refund by bank transfer": [
    1,
    async (actor) =>
      call(actor, api.refundOrder, {
        params: { id: (await paidOrder(actor)).id },
        body: { destination: "bank_transfer" },
      }),
  ],
  "pay what is owed by bank transfer": [
    1,
    async (actor) =>
      call(actor, api.refundPayment, {
        params: await chooseRow(actor, "SELECT id FROM payments WHERE owed_minor > 0"),
        body: { destination: "bank_transfer" },
      }),
  ],
};
