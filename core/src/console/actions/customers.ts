import * as api from "@moneyspine/contract/api";
import { formatMoney } from "@moneyspine/money";
import { subscriber } from "../../commerce/subscriptions/subscription.ts";
import { customerWithId } from "../../platform/customers/search.ts";
import { adjustmentThatGave } from "../../wallet/given.ts";
import { address } from "../view/parts.ts";
import { typedMinor, type Action } from "./action.ts";

export const takeBackCredit: Action = {
  label: "Take back",
  done: "The credit is taken back.",
  async prepare(desk, id) {
    const given = await adjustmentThatGave(desk.db, id);
    const { externalId } = await customerWithId(desk.db, given.customerId);
    return {
      about: `This takes from the ${formatMoney(given)} that ${externalId} was given, and leaves their other credit alone.`,
      fields: [{ name: "amount", label: `Amount in ${given.currency}`, inputMode: "decimal" }],
      back: address(`/customers/${given.customerId}`),
      endpoint: api.adjustWallet,
      input: ({ amount = "", reason }) => ({
        params: { external_id: externalId },
        body: {
          currency: given.currency,
          amount_minor: -Math.abs(typedMinor(amount, given.currency)),
          takes_back: id,
          actor: desk.operator.name,
          reason,
        },
      }),
    };
  },
};

export const endSubscription: Action = {
  label: "End now",
  done: "The subscription has ended.",
  async prepare(desk, id) {
    const customer = await subscriber(desk.db, id);
    return {
      about: `Stripe stops billing ${customer.externalId} for this subscription, and its access ends. Nothing is refunded.`,
      back: address(`/customers/${customer.id}`),
      endpoint: api.cancelSubscription,
      input: ({ reason }) => ({ params: { id }, body: { when: "now", reason } }),
    };
  },
};
