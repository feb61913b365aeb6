import type { OrderState, UnappliedReason } from "@moneyspine/contract";
import type { Money } from "@moneyspine/money";

export type Classification = "exact" | "late" | Exclude<UnappliedReason, "no_longer_available">;

/**
 * Says what a new payment is to its order, before anything changes. Only `exact` settles outright; `late` settles if
 * what the order had reserved can be had again.
 */
export function classifyPayment(
  order: { state: OrderState; currency: string; externalMinor: bigint },
  received: Money,
  takesAnyAmount: boolean,
): Classification {
  if (order.state === "paid") return "second_payment";
  // guard: payment-currency
  if (received.currency !== order.currency) return "wrong_currency";
  if (received.amountMinor !== order.externalMinor && !takesAnyAmount) {
    return received.amountMinor > order.externalMinor ? "overpaid" : "underpaid";
  }
  switch (order.state) {
    case "pending":
    case "processing":
      return "exact";
    case "expired":
    case "failed":
      return "late";
    case "cancelled":
      // Somebody said no to this order. Money arriving afterwards does not take that back.
      return "order_cancelled";
  }
}
