import type { Money } from "@moneyspine/money";
import type { ChargeLimits } from "../../orders/context.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { ChargeSnapshot } from "../../stripe/charges.ts";
import type { OpenedPayment, PaymentSnapshot } from "../../stripe/payment-intents.ts";
import type { ChargeRefundRequest, RefundSnapshot } from "../../stripe/refunds.ts";
import type { Write } from "../../stripe/write.ts";

/** A way to collect money and to give it back. The methods that call out are never run inside a transaction. */
export interface PaymentProvider extends ChargeLimits {
  read(reference: string): Promise<PaymentSnapshot>;
  /** Makes the payment impossible if it is still open. Without an answer, only a `read` tells whether it was paid first. */
  close(reference: string): Promise<PaymentSnapshot | undefined>;
  /** Why this amount cannot be refunded, or null if it can. */
  whyNotRefundable(amount: Money): string | null;
  /** Runs in the transaction that grants a refund. `requested` leaves it to `refundCall`, and `pending` to a person. */
  beginRefund(tx: Tx, refund: { id: string; orderId: string; amount: Money }): Promise<"requested" | "pending">;
  /** Null where a person sends the money and reports how that ended. */
  refundCall: RefundCall | null;
  /** The refunds and disputes that the provider knows of, whoever made them. */
  readCharge(chargeId: string): Promise<ChargeSnapshot>;
}

export interface RefundCall {
  /** The exact parameters, as JSON, which are committed before the call. */
  params(request: ChargeRefundRequest): object;
  write(refundId: string, params: unknown): Write<RefundSnapshot>;
  /** Other parameters to try after these were refused, if there are any. */
  fallback(params: unknown): object | undefined;
}

/** A provider that has to be asked to collect. */
export interface CallingProvider extends PaymentProvider {
  open(attemptId: string, params: unknown): Write<OpenedPayment>;
}
