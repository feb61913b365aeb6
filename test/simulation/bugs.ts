import {
  changeCondition,
  changeSql,
  changeValue,
  commitBeforeWork,
  followWith,
  keepFirstArgument,
  keepRightOperand,
  skip,
  type Mutation,
} from "./mutations.ts";

/** Counted, not random, so that a seed runs the same way each time. */
const freshKey = changeValue((key) => `${key} + ":" + (globalThis.freshKeys = (globalThis.freshKeys ?? 0) + 1)`);

/** Mistakes that payment systems really make. Each names the `// guard:` comments of the statements that it breaks. */
export const bugs: Record<string, Record<string, Mutation>> = {
  "An event whose row exists counts as processed": {
    "stored-is-not-processed": changeSql("processed_at IS NOT NULL OR dead_lettered_at IS NOT NULL", "deliveries > 1"),
  },
  "An event is marked processed before its effects commit": { "event-commits-with-effects": commitBeforeWork },
  "An outage counts against an event": { "outage-is-no-attempt": skip },
  "A customer's money is changed without their lock": { "customer-lock": skip },
  "A second payment of a paid order is ignored": {
    "second-payment-is-booked": followWith((reason) => `if (${reason} === "second_payment") return "unchanged";`),
  },
  "A payment in another currency settles": { "payment-currency": skip },
  "An order that ends unpaid keeps its hold on the wallet": { "wallet-hold-released": skip },
  "A request that is sent again runs again": {
    "request-key": changeValue(() => "undefined"),
    "order-key": keepRightOperand,
  },
  "A partial refund is rounded alone": {
    "prorate-the-total": keepRightOperand,
    "refund-the-difference": keepFirstArgument,
  },
  "A refund is sent under a fresh key after an unknown outcome": {
    "refund-looked-for": changeValue(() => "undefined"),
    "refund-key": freshKey,
  },
  "A refund that has succeeded cannot fail": {
    "only-failure-is-final": changeCondition((failed) => `${failed} || ${failed.replace("failed", "succeeded")}`),
  },
  "A refunded ticket stays valid": { "refund-voids-tickets": skip },
  "A seller keeps their share of a refund": { "refund-reduces-earnings": skip },
  "An unanswered transfer is sent again under a fresh key": {
    "transfer-looked-for": changeValue(() => "undefined"),
    "transfer-key": freshKey,
  },
  "Stripe's fee is not booked": { "stripe-fee-booked": changeValue((fee) => `{ ...${fee}, amountMinor: 0n }`) },
  "A late fact changes a closed period's tax": {
    "closed-tax-period": changeSql("header.effective_at", "coalesce(header.moved_from, header.effective_at)"),
  },
};
