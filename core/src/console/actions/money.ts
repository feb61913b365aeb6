import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { openClearing } from "../../clearing/breaks.ts";
import { eventWithId } from "../../marketplace/search.ts";
import { isCancelled } from "../../marketplace/tickets/event.ts";
import { customerWithId } from "../../platform/customers/search.ts";
import { validate } from "../../platform/http/input.ts";
import { formatAmount } from "../view/formats.ts";
import { address, counted } from "../view/parts.ts";
import { typedMinor, type Action } from "./action.ts";

export const adjust: Action = {
  label: "Adjust wallet",
  done: "The wallet is adjusted.",
  async prepare(desk, id) {
    const { externalId } = await customerWithId(desk.db, id);
    return {
      about: `This changes the credit of ${externalId}, and is booked to adjustments.`,
      fields: [
        { name: "direction", label: "Change", choices: { give: "Give credit", take: "Take credit" } },
        { name: "amount", label: "Amount", inputMode: "decimal" },
        { name: "currency", label: "Currency", value: desk.installation.defaultCurrency ?? "" },
      ],
      back: address(`/customers/${id}`),
      endpoint: api.adjustWallet,
      input({ direction, amount = "", reason, ...form }) {
        const currency = validate(api.adjustWallet.body.shape.currency, form.currency?.toUpperCase(), "currency");
        const amountMinor = (direction === "take" ? -1 : 1) * typedMinor(amount, currency);
        return {
          params: { external_id: externalId },
          body: { currency, amount_minor: amountMinor, actor: desk.operator.name, reason },
        };
      },
    };
  },
};

export const writeOff: Action = {
  label: "Write off",
  done: "The break is written off. Reconcile to see it gone.",
  async prepare({ db }, id) {
    const left = await openClearing(db, id);
    return {
      about: `${left.map(formatAmount).join(" and ") || "Nothing"} of ${id} is left in clearing. Writing off books it to adjustments, so find the cause first.`,
      back: address(""),
      endpoint: api.writeOffBreak,
      input: ({ reason }) => ({ params: { object_id: id }, body: { reason } }),
    };
  },
};

export const cancelEvent: Action = {
  label: "Cancel event",
  done: "Sales have stopped, and the orders are being refunded.",
  async prepare(desk, id) {
    const event = await eventWithId(desk.db, id);
    const params = { external_id: event.externalId };
    const left = await desk.ask(api.previewCancellation, { params });
    const refunds = `${formatAmount(money(left.refundable_minor, left.currency))} on ${counted(left.paid_orders, "paid order")}`;
    return {
      about: isCancelled(event)
        ? `${event.name} is cancelled. This tries again to refund ${refunds}.`
        : `Cancelling ${event.name} refunds ${refunds}, and closes ${counted(left.open_orders, "open order")}. It cannot be undone.`,
      back: address(`/events/${id}`),
      endpoint: api.cancelTicketedEvent,
      input: ({ reason }) => ({ params, body: { reason } }),
    };
  },
};
