import type Stripe from "stripe";

/** An API object by its `object` field. Each has a table in the state. */
export interface Objects {
  account: Stripe.Account;
  application_fee: Stripe.ApplicationFee;
  balance_transaction: Stripe.BalanceTransaction;
  charge: Stripe.Charge;
  "checkout.session": Stripe.Checkout.Session;
  customer: Stripe.Customer;
  dispute: Stripe.Dispute;
  event: Stripe.Event;
  fee_refund: Stripe.FeeRefund;
  payment_intent: Stripe.PaymentIntent;
  payout: Stripe.Payout;
  "radar.early_fraud_warning": Stripe.Radar.EarlyFraudWarning;
  refund: Stripe.Refund;
  transfer: Stripe.Transfer;
  transfer_reversal: Stripe.TransferReversal;
}

export type Kind = keyof Objects;

export type Tables = { [K in Kind]: Record<string, Objects[K]> };

/** What Stripe knows about a session and does not show on it. */
export interface SessionDetails {
  lineItems: Stripe.LineItem[];
  paymentIntentData: Partial<Stripe.PaymentIntent>;
}

export interface OnboardingLink {
  accountId: string;
  expiresAt: number;
  refreshUrl: string;
  returnUrl: string;
  stage: "new" | "opened" | "submitted";
}

/** Something that happens by itself at a time. `subject` is the id or key that it happens to. */
export interface Task {
  at: number;
  name: "expire_session" | "finish_capture" | "release_funds" | "lapse_key";
  subject: string;
  /** The connected account whose subject it is. */
  account?: string;
}

/** Where webhooks go. */
export interface Endpoint {
  /** An HTTP URL on loopback. */
  url: string;
  /** The signing secret, `whsec_…`. */
  secret: string;
  /** Defaults to `snapshot`. */
  payload?: "snapshot" | "thin";
  /** Gets the events of connected accounts instead of the platform's own. */
  connect?: boolean;
}

/** An event that some endpoint has yet to acknowledge. */
export interface Outgoing {
  eventId: string;
  failures: number;
  retryAt: number;
  delayedUntil: number;
  acknowledgedBy: string[];
}

export interface Answer {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

/** Everything that survives a restart, as plain JSON. Times are Unix seconds. */
export interface State {
  accountId: string;
  offsetSeconds: number;
  counters: Record<string, number>;
  objects: Tables;
  /** The tables that each connected account has to itself. */
  connected: Record<string, Pick<Tables, "balance_transaction" | "payout">>;
  onboardingLinks: Record<string, OnboardingLink>;
  sessionDetails: Record<string, SessionDetails>;
  exchangeRates: Record<string, number>;
  refundOutcome: "succeeded" | "pending";
  /** What each dispute costs once it is a chargeback. */
  disputeFees: Record<string, number>;
  /** The ids of the balance transactions that each payout swept up. */
  payoutLines: Record<string, string[]>;
  /** Earliest first. */
  agenda: Task[];
  endpoints: Endpoint[];
  outbox: Record<string, Outgoing>;
  /** By the hash of the idempotency key. */
  storedAnswers: Record<string, { fingerprint: string; answer: Answer }>;
}

export function emptyState(): State {
  return {
    accountId: "",
    offsetSeconds: 0,
    counters: {},
    objects: {
      account: {},
      application_fee: {},
      balance_transaction: {},
      charge: {},
      "checkout.session": {},
      customer: {},
      dispute: {},
      event: {},
      fee_refund: {},
      payment_intent: {},
      payout: {},
      "radar.early_fraud_warning": {},
      refund: {},
      transfer: {},
      transfer_reversal: {},
    },
    connected: {},
    onboardingLinks: {},
    sessionDetails: {},
    exchangeRates: {},
    refundOutcome: "succeeded",
    disputeFees: {},
    payoutLines: {},
    agenda: [],
    endpoints: [],
    outbox: {},
    storedAnswers: {},
  };
}
