import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import { readPayment } from "../../orders/payment.ts";
import { readRefund } from "../../refunds/refund.ts";
import type { Desk, Input, OrderView } from "../desk.ts";
import { formatAmount } from "../view/formats.ts";
import { address, type Html } from "../view/parts.ts";
import { typedMinor, type Action, type Field, type Form } from "./action.ts";

const destination: Field = {
  name: "destination",
  label: "Send it to",
  choices: {
    original: "Where it came from",
    wallet: "The customer's wallet",
    bank_transfer: "Their bank, by a transfer that we send",
  },
};

export const refund: Action = {
  label: "Refund",
  done: "The refund is granted. The timeline shows how far its money has got.",
  async prepare(desk, id) {
    const order = await desk.ask(api.getOrder, { params: { id } });
    const { currency, lines } = order;
    const left = money(order.paid_minor - order.refunded_minor - order.disputed_minor, currency);
    function input({ amount, ...form }: Form): Input {
      const named = lines.flatMap(({ position, name }): object[] => {
        const quantity = Number(form[`line_${position}`] ?? 0);
        const part = form[`amount_${position}`];
        if (part && quantity !== 0)
          throw new Refusal("invalid_request", `Give either units or an amount of ${name}, not both.`);
        if (part) return [{ position, amount_minor: typedMinor(part, currency) }];
        return quantity === 0 ? [] : [{ position, quantity }];
      });
      if (amount && named.length > 0)
        throw new Refusal("invalid_request", "Give either an amount of the order or parts of its lines, not both.");
      if (named.length === 0 && !amount && lines.some(({ position }) => form[`line_${position}`]))
        throw new Refusal("invalid_request", "No units are named.");
      const choices = {
        destination: form.destination,
        goodwill: form.bearer === "platform",
        restock: form.restock === "yes",
        reason: form.reason,
      };
      return {
        params: { id },
        body: {
          currency,
          amount_minor: amount && typedMinor(amount, currency),
          lines: named.length > 0 ? named : undefined,
          ...choices,
        },
      };
    }
    return {
      about: `${formatAmount(left)} of ${id} is left. To refund all of it, leave the amounts and the units blank.`,
      fields: [
        { name: "amount", label: `Amount in ${currency}`, optional: true, inputMode: "decimal" },
        ...lines.flatMap(({ position, name, quantity, total_minor: totalMinor }): Field[] => [
          {
            name: `line_${position}`,
            label: `Or units of ${name}`,
            hint: `${quantity} bought`,
            optional: true,
            inputMode: "numeric",
          },
          {
            name: `amount_${position}`,
            label: `Or part of the price of ${name}`,
            hint: `${formatAmount(money(totalMinor, currency))} paid`,
            optional: true,
            inputMode: "decimal",
          },
        ]),
        destination,
        {
          name: "bearer",
          label: "Who bears it",
          choices: { shares: "Each party their share", platform: "We do, as goodwill" },
        },
        { name: "restock", label: "Put the units back on sale", choices: { no: "No", yes: "Yes" } },
      ],
      back: address(`/orders/${id}`),
      endpoint: api.refundOrder,
      input,
      preview: async (form) => split(desk, order, await desk.ask(api.previewRefund, input(form)), form),
    };
  },
};

function split(
  { facts, table }: Desk,
  order: OrderView,
  plan: z.output<typeof api.RefundPreview>,
  { bearer, restock }: Form,
): Html {
  const amount = (amountMinor: bigint) => money(amountMinor, plan.currency);
  const rows = plan.lines.map(({ position, quantity, amount_minor: amountMinor, legs }) => {
    const sparedMinor = bearer === "platform" ? legs.seller_minor : 0n;
    return [
      order.lines[position]?.name,
      quantity,
      ...[
        amountMinor,
        legs.tax_minor,
        legs.seller_minor - sparedMinor,
        legs.platform_minor + sparedMinor - legs.promotion_minor,
      ].map(amount),
    ];
  });
  const restocked = plan.lines.flatMap(({ position, restocked_quantity: units }) =>
    units ? `${units} × ${order.lines[position]?.name}` : [],
  );
  return html`${facts({
    "The buyer gets": amount(plan.amount_minor),
    [plan.provider === "manual" ? "By bank transfer" : "To their card"]: amount(plan.external_minor),
    "To their wallet": plan.wallet_minor > 0n && amount(plan.wallet_minor),
    "Of that, already owed": plan.carried_minor > 0n && amount(plan.carried_minor),
    "Paid to nobody": plan.forfeited_minor > 0n && amount(plan.forfeited_minor),
    "Back on sale":
      restocked.join(", ") || (restock === "yes" && "Nothing: only whole units of a stocked product go back"),
  })}
  ${table(["Item", "Units", "Amount", "From tax", "From the seller", "From us"], rows)}`;
}

export const payBack: Action = {
  label: "Pay back",
  done: "The money is on its way back. The timeline shows how far it has got.",
  async prepare({ db }, id) {
    const { owedMinor, currency, orderId } = await readPayment(db, id);
    return {
      about: `The buyer of ${orderId} is owed ${formatAmount(money(owedMinor, currency))}.`,
      fields: [destination],
      back: address(`/orders/${orderId}`),
      endpoint: api.refundPayment,
      input: (form) => ({ params: { id }, body: { destination: form.destination, reason: form.reason } }),
    };
  },
};

export const completeTransferRefund: Action = {
  label: "Record transfer",
  done: "The refund's transfer is recorded.",
  async prepare({ db }, id) {
    const { externalMinor, currency, orderId } = await readRefund(db, id);
    return {
      about: `${formatAmount(money(externalMinor, currency))} is to go back to the buyer of ${orderId} by bank transfer.`,
      fields: [{ name: "outcome", label: "What happened", choices: { succeeded: "It was sent", failed: "It failed" } }],
      back: address(`/orders/${orderId}`),
      endpoint: api.completeRefund,
      input: ({ outcome = "succeeded", reason }) => ({ params: { id }, body: { outcome, reason } }),
    };
  },
};
