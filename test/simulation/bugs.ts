/** Text to find in one source file, and what to load in its place. */
export type Edit = [file: string, find: string, replacement: string];

const refundRequest = "core/src/payments/refunds/request.ts";
const transferSend = "core/src/marketplace/transfers/send.ts";
const receive = "core/src/payments/intents/receive.ts";

/** Mistakes that payment systems really make. The simulation has to catch each one. */
export const bugs: Record<string, Edit[]> = {
  "An event whose row exists counts as processed": [
    [
      "packages/contract/src/stripe-envelope.ts",
      "processed_at IS NOT NULL OR dead_lettered_at IS NOT NULL AS finished",
      "deliveries > 1 AS finished",
    ],
  ],
  "An event is marked processed before its effects commit": [
    [
      "core/src/payments/inbox/process.ts",
      'await apply({ eventId: claim.eventId, commit: commitAs("applied") });',
      'await commitAs("applied")(async () => {}); await apply({ eventId: claim.eventId, commit: inbox.transact });',
    ],
  ],
  "An outage counts against an event": [["core/src/payments/inbox/claim.ts", "if (isOutage(error))", "if (false)"]],
  "A customer's money is changed without their lock": [
    ["core/src/platform/customers/customer.ts", "await lockName(tx, customerId);", ""],
  ],
  "A second payment of a paid order is ignored": [
    [receive, 'if (intent.state === "succeeded")', 'if (intent.state === "succeeded" || order.state === "paid")'],
  ],
  "A payment in another currency settles": [
    ["core/src/payments/intents/classify.ts", "received.currency !== order.currency", "false"],
  ],
  "An order that ends unpaid keeps its hold on the wallet": [
    ["core/src/payments/orders/transition.ts", "await releaseCredit(tx, closed);", ""],
  ],
  "A request that is sent again runs again": [
    ["core/src/platform/http/idempotency.ts", "const key = call.idempotencyKey;", "const key = undefined;"],
    ["core/src/payments/orders/routes.ts", 'idempotencyKey ?? tx.newId("once")', 'tx.newId("once")'],
  ],
  "A partial refund is rounded alone": [
    ["core/src/payments/refunds/lines.ts", "...subtractShares(after, returned)", "...prorate(line, amountMinor)"],
  ],
  "A refund is sent under a fresh key after an unknown outcome": [
    [refundRequest, "if (attempt > 0) await syncPayment(payments, turn, payment);", ""],
    [refundRequest, " || keyIsLive(refund.attemptedAt, tx.now)", ""],
    [refundRequest, "return syncPayment(payments, turn, payment);", "return sendRefund(payments, turn, id);"],
  ],
  "A refund that has succeeded cannot fail": [
    [
      "core/src/payments/refunds/record.ts",
      'if (before.state === "failed")',
      'if (before.state === "failed" || before.state === "succeeded")',
    ],
  ],
  "A refunded ticket stays valid": [
    ["core/src/marketplace/tickets/kind.ts", "await voidTickets(tx, order.id, reversal);", ""],
  ],
  "A seller keeps their share of a refund": [
    [
      "core/src/marketplace/earnings/accrue.ts",
      "async linesChanged(tx, order, legs) {",
      "async linesChanged(tx, order, legs) { return;",
    ],
  ],
  "An unanswered transfer is sent again under a fresh key": [
    [transferSend, "if (made)", "if (false)"],
    [transferSend, "{ idempotencyKey: id }", '{ idempotencyKey: runtime.newId("trf") }'],
  ],
  "Stripe's fee is not booked": [
    [
      "core/src/payments/reconciliation/import.ts",
      "money(amountMinor - feeMinor, currency)",
      "money(amountMinor, currency)",
    ],
    ["core/src/payments/reconciliation/import.ts", "money(feeMinor, currency)", "money(0n, currency)"],
  ],
  "A late fact changes a closed period's tax": [
    [
      "core/src/reports/tax/report.ts",
      "sql`header.effective_at`",
      "sql`coalesce(header.moved_from, header.effective_at)`",
    ],
  ],
};
