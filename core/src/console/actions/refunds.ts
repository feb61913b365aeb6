import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money, type Money } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import { readPayment } from "../../orders/payment.ts";
import { readRefund } from "../../refunds/refund.ts";
import type { Desk, Input, OrderView } from "../desk.ts";
import type { Field, Form } from "../view/form.ts";
import { formatAmount } from "../view/formats.ts";
import { address, type Html } from "../view/parts.ts";
import { typedMinor, type Action } from "./action.ts";

const destination: Field = {
  name: "destination",
  label: "Send it to",
  choices: {
    original: "Where it came from",
    wallet: "The customer's wallet",
    bank_transfer: "Their bank, by a transfer that we send",
  },
};

const failure = {
  answer: z.object({ state: z.literal("failed") }),
  message: "The refund failed, so the buyer is still owed the money. The timeline says why.",
};

const expectation = ({ expected }: Form) => ({ expected_amount_minor: expected && Number(expected) });

const refuse = (field: string, message: string) => Refusal.ofField("invalid_request", field, message);

/** Every line that the form names, in the API's terms. */
function namedLines({ lines, currency }: OrderView, form: Form) {
  return lines.flatMap(({ position }): { position: number; quantity?: number; amount_minor?: number }[] => {
    const [unitsField, partField] = [`line_${position}`, `amount_${position}`];
    const { [unitsField]: units = "0", [partField]: part } = form;
    if (!/^\d{1,6}$/.test(units)) throw refuse(unitsField, "must be a whole number, such as 1");
    const quantity = Number(units);
    if (part && quantity > 0) throw refuse(partField, "must be blank, because you gave units of the same item");
    if (part) return [{ position, amount_minor: typedMinor(part, currency, partField) }];
    return quantity === 0 ? [] : [{ position, quantity }];
  });
}

/** The API counts the lines that were sent, and the form has a pair of fields for each line of the order. */
function atOwnField(error: unknown, named: readonly { position: number }[]): never {
  if (!(error instanceof Refusal) || error.errors.length === 0) throw error;
  const rename = (_: string, index: string, part: string) =>
    `${part === ".amount_minor" ? "amount" : "line"}_${named[Number(index)]?.position}`;
  const errors = error.errors.map((fault) => ({ ...fault, field: fault.field.replace(/^lines\.(\d+)(.*)$/, rename) }));
  throw Refusal.ofFields(error.code, errors);
}

export const refund: Action = {
  label: "Refund",
  done: "The refund is granted. The timeline shows how far its money has got.",
  failure,
  async prepare(desk, id) {
    const order = await desk.ask(api.getOrder, { params: { id } });
    const { currency, lines } = order;
    const left = money(order.paid_minor - order.refunded_minor - order.disputed_minor + order.owed_minor, currency);
    function input({ amount, ...form }: Form): Input {
      const named = namedLines(order, form);
      if (amount && named.length > 0) throw refuse("amount", "must be blank, because you named items below");
      const zero = lines.find(({ position }) => form[`line_${position}`]);
      if (named.length === 0 && !amount && zero) throw refuse(`line_${zero.position}`, "must be 1 or more, or blank");
      const choices = {
        destination: form.destination,
        goodwill: form.bearer === "platform",
        restock: form.restock === "yes",
        reason: form.reason,
        ...expectation(form),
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
      async preview(form) {
        const plan = await desk
          .ask(api.previewRefund, input(form))
          .catch((error: unknown) => atOwnField(error, namedLines(order, form)));
        return { shown: split(desk, order, left, plan, form), expectedMinor: plan.external_minor + plan.wallet_minor };
      },
    };
  },
};

function split(
  { facts, table }: Desk,
  order: OrderView,
  left: Money,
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
    "Left before this refund": left,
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
  failure,
  async prepare({ db }, id) {
    const { owedMinor, currency, orderId } = await readPayment(db, id);
    return {
      about: `The buyer of ${orderId} is owed ${formatAmount(money(owedMinor, currency))}.`,
      expectedMinor: owedMinor,
      fields: [destination],
      back: address(`/orders/${orderId}`),
      endpoint: api.refundPayment,
      input: (form) => ({
        params: { id },
        body: { destination: form.destination, reason: form.reason, ...expectation(form) },
      }),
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
