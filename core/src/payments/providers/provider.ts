import type { Money } from "@moneyspine/money";

export interface PaymentRequest {
  attemptId: string;
  orderId: string;
  amount: Money;
  lines: { name: string; quantity: number; total: Money }[];
  successUrl: string;
  cancelUrl: string | null;
  buyer: { email: string | null; locale: string | null; providerCustomerId: string | null };
  destination: { accountId: string; feeMinor: bigint } | undefined;
  consentText: string | null;
  createInvoice: boolean;
  allowDelayed: boolean;
  /** The page must stay payable until then. It may stay longer, because the order closes it. */
  payableUntil: Date;
  now: Date;
}

export interface OpenedPayment {
  reference: string;
  url: string | null;
}

export interface CapturedCharge {
  chargeId: string;
  amount: Money;
  paidAt: Date;
  receiptUrl: string | null;
  invoiceId: string | null;
  consentAccepted: boolean;
}

/** What the provider says of a payment right now. `declined` is still open: the buyer may try another card. */
export type PaymentSnapshot = { url: string | null; paymentId: string | null; buyerEmail: string | null } & (
  | { status: "open" | "declined" | "processing" | "failed" | "expired" }
  | { status: "succeeded"; charge: CapturedCharge }
);

/**
 * A way to collect money. The methods that call out are never run inside a transaction. They throw `ProviderRefusal`
 * when the answer is no, and `ProviderOutage` when the outcome is unknown.
 */
export interface PaymentProvider {
  /** Why this amount cannot be collected, or null if it can. */
  whyNotChargeable(amount: Money): string | null;
  /** The least amount that it is sure to collect and that is at least this one. */
  roundUp(amount: Money): bigint;
  read(reference: string): Promise<PaymentSnapshot>;
  /** Makes the payment impossible if it is still open. Only a `read` afterwards tells whether it was paid first. */
  close(reference: string): Promise<void>;
}

/** A provider that has to be asked to collect. */
export interface CallingProvider extends PaymentProvider {
  open(prepared: unknown, idempotencyKey: string): Promise<OpenedPayment>;
  /** Looks for the page that an `open` with an unknown outcome may have made. */
  find(attempt: { id: string; request: unknown; createdAt: Date }): Promise<OpenedPayment | null>;
}

/** A provider with a page of its own on which the buyer pays. */
export interface HostedProvider extends CallingProvider {
  /** The exact parameters for `open`, as JSON, which are committed before it is called. */
  prepare(request: PaymentRequest): unknown;
}
