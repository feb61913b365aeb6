import type Stripe from "stripe";
import { defaultSettings, type Settings } from "../settings/settings.ts";

/** An API object by its `object` field. Each has a table in the state. */
export interface Objects {
  account: Stripe.Account;
  application_fee: Stripe.ApplicationFee;
  balance_transaction: Stripe.BalanceTransaction;
  "billing_portal.session": Stripe.BillingPortal.Session;
  charge: Stripe.Charge;
  "checkout.session": Stripe.Checkout.Session;
  customer: Stripe.Customer;
  customer_balance_transaction: Stripe.CustomerBalanceTransaction;
  dispute: Stripe.Dispute;
  event: Stripe.Event;
  fee_refund: Stripe.FeeRefund;
  invoice: Stripe.Invoice;
  invoice_payment: Stripe.InvoicePayment;
  line_item: Stripe.InvoiceLineItem;
  payment_intent: Stripe.PaymentIntent;
  payment_method: Stripe.PaymentMethod;
  payout: Stripe.Payout;
  price: Stripe.Price;
  product: Stripe.Product;
  "radar.early_fraud_warning": Stripe.Radar.EarlyFraudWarning;
  refund: Stripe.Refund;
  reserve_transaction: Stripe.ReserveTransaction;
  setup_intent: Stripe.SetupIntent;
  subscription: Stripe.Subscription;
  tax_rate: Stripe.TaxRate;
  transfer: Stripe.Transfer;
  transfer_reversal: Stripe.TransferReversal;
}

export type Kind = keyof Objects;

export type Tables = { [K in Kind]: Record<string, Objects[K]> };

type OwnTables = Pick<Tables, "balance_transaction" | "charge" | "dispute" | "payment_intent" | "payout" | "refund">;

export const emptyOwnTables = (): OwnTables => ({
  balance_transaction: {},
  charge: {},
  dispute: {},
  payment_intent: {},
  payout: {},
  refund: {},
});

/** What Stripe knows about a session and does not show on it. */
export interface SessionDetails {
  lineItems: Stripe.LineItem[];
  /** The ids of each line's tax rates. */
  taxRates?: string[][];
  paymentIntentData: Partial<Stripe.PaymentIntent>;
  subscriptionData?: { metadata?: Stripe.Metadata; trial_period_days?: number };
  /** The PaymentIntent of a subscription's declined first payment, which the session does not name. */
  declinedIntent?: string;
}

/** How a customer's cards answer when they are charged in the customer's absence. */
export type CardBehaviour = "ok" | "declined" | "authentication_required";

export const testCards = [
  "pm_card_visa",
  "pm_card_chargeCustomerFail",
  "pm_card_createDispute",
  "pm_card_refundFail",
] as const;
export type TestCard = (typeof testCards)[number];

/** Something to be billed, before it is a line of an invoice. */
export interface Billable {
  amount: number;
  description: string;
  period: Stripe.InvoiceLineItem.Period;
  price: string;
  product: string;
  proration: boolean;
  quantity: number;
  /** The ids of its own tax rates, in place of the customer's. */
  taxRates?: string[];
  unitAmount: number | null;
}

/** What Stripe knows about a subscription and does not show on it. */
export interface SubscriptionDetails {
  /** What the current period was last billed as, and how far. Credits are worked out from this. */
  billed: { price: string; quantity: number; until: number; taxRates?: string[] };
  /** What waits for the next invoice. */
  pending: Billable[];
}

/** What Stripe knows about a connected account and its v1 form does not show. */
export interface AccountDetails {
  /** Set if v2 made the account. */
  configurations?: ("merchant" | "recipient")[];
  displayName?: string;
  /** Set if v1 made the account. */
  knownToV2At?: number;
  revoked?: boolean;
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
  name:
    | "expire_session"
    | "finish_capture"
    | "open_dispute"
    | "fail_refund"
    | "release_funds"
    | "lapse_key"
    | "end_period"
    | "warn_of_trial_end"
    | "collect_invoice";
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
  /** Defaults to the SDK's. One before `2025-03-31` gets Billing's objects in the shapes of that time. */
  apiVersion?: string;
}

export interface StoredEndpoint extends Endpoint {
  id: string;
  created: number;
  /** Defaults to all. */
  enabledEvents?: string[];
  disabled?: boolean;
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
  settings: Settings;
  offsetSeconds: number;
  counters: Record<string, number>;
  objects: Tables;
  /** The tables that each connected account has to itself. */
  connected: Record<string, OwnTables>;
  accountDetails: Record<string, AccountDetails>;
  onboardingLinks: Record<string, OnboardingLink>;
  sessionDetails: Record<string, SessionDetails>;
  subscriptionDetails: Record<string, SubscriptionDetails>;
  /** They stay in their table, because other objects still refer to them. */
  deletedCustomers: string[];
  /** By customer. The default is `ok`. */
  cardBehaviours: Record<string, CardBehaviour>;
  /** The test payment method that each such card was made from. */
  testCards: Record<string, TestCard>;
  /** The id of the tax rate that each customer pays. */
  customerTaxRates: Record<string, string>;
  /** The id of the invoice payment that each PaymentIntent belongs to. */
  invoicePaymentIds: Record<string, string>;
  exchangeRates: Record<string, number>;
  refundOutcome: "succeeded" | "pending";
  /** What each dispute costs once it is a chargeback. */
  disputeFees: Record<string, number>;
  /** The ids of the balance transactions that each payout swept up. */
  payoutLines: Record<string, string[]>;
  /** Earliest first. */
  agenda: Task[];
  endpoints: StoredEndpoint[];
  outbox: Record<string, Outgoing>;
  /** By the hash of the idempotency key. */
  storedAnswers: Record<string, { fingerprint: string; answer: Answer }>;
}

export function emptyState(): State {
  return {
    accountId: "",
    settings: defaultSettings(),
    offsetSeconds: 0,
    counters: {},
    objects: {
      account: {},
      application_fee: {},
      balance_transaction: {},
      "billing_portal.session": {},
      charge: {},
      "checkout.session": {},
      customer: {},
      customer_balance_transaction: {},
      dispute: {},
      event: {},
      fee_refund: {},
      invoice: {},
      invoice_payment: {},
      line_item: {},
      payment_intent: {},
      payment_method: {},
      payout: {},
      price: {},
      product: {},
      "radar.early_fraud_warning": {},
      refund: {},
      reserve_transaction: {},
      setup_intent: {},
      subscription: {},
      tax_rate: {},
      transfer: {},
      transfer_reversal: {},
    },
    connected: {},
    accountDetails: {},
    onboardingLinks: {},
    sessionDetails: {},
    subscriptionDetails: {},
    deletedCustomers: [],
    cardBehaviours: {},
    testCards: {},
    customerTaxRates: {},
    invoicePaymentIds: {},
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
