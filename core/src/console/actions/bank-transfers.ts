import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import type { Desk } from "../desk.ts";
import { amountOf, formatAmount } from "../view/formats.ts";
import { address } from "../view/parts.ts";
import { typedMinor, type Action, type Prepared } from "./action.ts";

async function transferWith({ ask }: Desk, reference: string) {
  const [transfer] = (await ask(api.listManualPayments, { query: { reference } })).data;
  if (!transfer) throw new Refusal("not_found", `There is nothing with the id ${reference}.`);
  const recorded = transfer.received ? ` ${formatAmount(amountOf(transfer.received))} is recorded.` : "";
  const returned =
    transfer.returned_minor > 0n
      ? ` ${formatAmount(money(transfer.returned_minor, transfer.currency))} has gone back, and does not count.`
      : "";
  const { lines } = await ask(api.getOrder, { params: { id: transfer.order_id } });
  return {
    ...transfer,
    isTopUp: lines.some(({ kind }) => kind === "top_up"),
    about: `${formatAmount(amountOf(transfer))} is expected under ${reference}.${recorded}${returned}`,
    back: address(`/orders/${transfer.order_id}`),
  };
}

/** The form for an amount from a bank statement. One that does not make up what is due asks what to do. */
function amountForm(transfer: Awaited<ReturnType<typeof transferWith>>, label: string, beforeMinor: bigint) {
  const { reference, isTopUp } = transfer;
  const due = amountOf(transfer);
  const { currency } = due;
  return {
    fields: [{ name: "amount", label: `${label}, in ${currency}`, inputMode: "decimal" }],
    input: ({ amount = "", difference, reason }) => ({
      params: { reference },
      body: { currency, amount_minor: typedMinor(amount, currency), difference, reason },
    }),
    question({ amount = "" }) {
      const total = money(beforeMinor + BigInt(typedMinor(amount, currency)) - transfer.returned_minor, currency);
      if (total.amountMinor === due.amountMinor) return undefined;
      const isShort = total.amountMinor < due.amountMinor;
      const gap = formatAmount(money((isShort ? 1n : -1n) * (due.amountMinor - total.amountMinor), currency));
      const accept = isShort
        ? `Accept it: the order is paid, and we do without ${gap}`
        : `Accept it: the order is paid, and ${gap} goes back`;
      return {
        text: `That leaves the order with ${gap} ${isShort ? "less" : "more"} than the ${formatAmount(due)} due. If that is a typing mistake, go back.`,
        name: "difference",
        answers: {
          ...(isShort && { wait: "Wait for the rest" }),
          accept: isTopUp ? "Accept it: the credit is what arrived" : accept,
          return: "Return it: all of the money goes back, and the order is not filled",
        },
      };
    },
  } satisfies Partial<Prepared>;
}

export const approve: Action = {
  label: "Approve",
  done: "The transfer is recorded.",
  async prepare(desk, reference) {
    const transfer = await transferWith(desk, reference);
    const beforeMinor = (transfer.awaits_rest && transfer.received?.amount_minor) || 0n;
    const label = beforeMinor > 0n ? "Further amount received" : "Amount received";
    const form = amountForm(transfer, label, beforeMinor);
    return {
      about: `${transfer.about} Copy what arrived from the bank statement.`,
      back: transfer.back,
      endpoint: api.approveManualPayment,
      ...form,
    };
  },
};

export const correct: Action = {
  label: "Correct transfer",
  done: "The transfer is corrected.",
  async prepare(desk, reference) {
    const transfer = await transferWith(desk, reference);
    return {
      about: `${transfer.about} Give all that really arrived. A refund that is still to be sent may be withdrawn, so first record any that you have sent.`,
      back: transfer.back,
      endpoint: api.correctManualPayment,
      ...amountForm(transfer, "Total received", 0n),
    };
  },
};

export const reject: Action = {
  label: "Reject",
  done: "The transfer is rejected.",
  async prepare(desk, reference) {
    const { about, back } = await transferWith(desk, reference);
    return {
      about: `${about} Rejecting it fails the order, and returns any part that has come.`,
      back,
      endpoint: api.rejectManualPayment,
      input: ({ reason }) => ({ params: { reference }, body: { reason } }),
    };
  },
};
