import type { Kind } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { page } from "./paging.ts";

export type Fields = Record<string, Expansion>;

/**
 * An id that becomes its object, an id of one of several kinds, or something embedded. With `load`, the embedded
 * thing is absent until it is asked for.
 */
export type Expansion = Kind | Kind[] | { fields?: Fields; load?: (world: World, id: string) => unknown };

const payment: Fields = { charge: "charge", payment_intent: "payment_intent" };

const transactions: Fields = {
  balance_transaction: "balance_transaction",
  failure_balance_transaction: "balance_transaction",
};

export const expansions: { [K in Kind]?: Fields } = {
  balance_transaction: { source: ["charge", "dispute", "payout", "refund"] },
  charge: { ...transactions, customer: "customer", payment_intent: "payment_intent" },
  "checkout.session": {
    customer: "customer",
    line_items: {
      load: (world, id) =>
        page(`/v1/checkout/sessions/${id}/line_items`, world.state.sessionDetails[id]?.lineItems ?? [], {}),
    },
    payment_intent: "payment_intent",
  },
  dispute: payment,
  payment_intent: { customer: "customer", latest_charge: "charge" },
  payout: transactions,
  "radar.early_fraud_warning": payment,
  refund: { ...payment, ...transactions },
};
