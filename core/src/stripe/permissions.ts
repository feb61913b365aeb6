import { hourSeconds } from "../platform/clock.ts";
import { ProviderOutage, ProviderRefusal } from "../platform/failures.ts";
import type { Job } from "../platform/jobs/job.ts";
import { clearNotices, raiseNotice } from "../platform/notices/notice.ts";
import { openNoticeSubjects } from "../platform/notices/open.ts";
import { send, type StripeClient, type StripeRequest } from "./client.ts";
import type { Runtime } from "./runtime.ts";

export interface Permission {
  /** As the Dashboard's form for a restricted key has it. */
  name: string;
  /** As Stripe's errors have it. */
  ids: string[];
  /** Absent if every shop needs it. */
  feature?: "sellers" | "subscriptions" | "VAT on subscriptions";
  /** Needs the permission, and changes nothing. */
  probe: StripeRequest<unknown>;
}

const one = { limit: 1 };

/** Stripe refuses a parameter that it does not know, so a write with this one never happens. */
const invalid = { moneyspine_probe: true } as never;

const sellers = { feature: "sellers" } as const;
const subscriptions = { feature: "subscriptions" } as const;

/** All that the core asks of a restricted key. Write includes read. */
export const permissions: readonly Permission[] = [
  { name: "Accounts: Read", ids: ["connected_account_read"], probe: ({ v1 }) => v1.accounts.retrieveCurrent() },
  {
    name: "Basic Business Contact Information: Read",
    ids: ["accounts_kyc_basic_read"],
    probe: ({ v1 }) => v1.accounts.retrieveCurrent(),
  },
  { name: "Balance: Read", ids: ["balance_read"], probe: ({ v1 }) => v1.balance.retrieve() },
  {
    name: "Balance Transaction Sources: Read",
    ids: ["balance_transaction_source_read"],
    probe: ({ v1 }) => v1.balanceTransactions.list({ ...one, expand: ["data.source"] }),
  },
  {
    name: "Charges and Refunds: Write",
    ids: ["charge_write", "charge_read"],
    probe: ({ v1 }) => v1.refunds.create(invalid),
  },
  {
    name: "Checkout Sessions: Write",
    ids: ["checkout_session_write", "checkout_session_read"],
    probe: ({ v1 }) => v1.checkout.sessions.create(invalid),
  },
  { name: "Events: Read", ids: ["event_read"], probe: ({ v1 }) => v1.events.list(one) },
  // A charge that is not an order's is looked for among the invoices, even in a shop that has none.
  { name: "Invoices: Read", ids: ["invoice_read"], probe: ({ v1 }) => v1.invoices.list(one) },
  { name: "Payment Disputes: Read", ids: ["dispute_read"], probe: ({ v1 }) => v1.disputes.list(one) },
  { name: "Payment Intents: Read", ids: ["payment_intent_read"], probe: ({ v1 }) => v1.paymentIntents.list(one) },
  { name: "Payouts: Read", ids: ["payout_read"], probe: ({ v1 }) => v1.payouts.list(one) },

  {
    ...sellers,
    name: "Accounts: Write",
    ids: ["connected_account_write"],
    probe: ({ v1 }) => v1.accounts.create(invalid),
  },
  {
    ...sellers,
    name: "Accounts v2: Write",
    ids: ["v2_account_storer_write", "v2_account_storer_read", "v2_account_read"],
    probe: ({ v2 }) => v2.core.accounts.create(invalid),
  },
  {
    ...sellers,
    name: "Account Links: Write",
    ids: ["account_link_write"],
    probe: ({ v1 }) => v1.accountLinks.create(invalid),
  },
  {
    ...sellers,
    name: "Application Fees: Read",
    ids: ["application_fee_read"],
    probe: ({ v1 }) => v1.applicationFees.list(one),
  },
  {
    ...sellers,
    name: "Login Links: Write",
    ids: ["edit_link_write"],
    probe: ({ v1 }) => v1.accounts.createLoginLink("acct_probe", invalid),
  },
  {
    ...sellers,
    name: "Transfers: Write",
    ids: ["transfer_write", "transfer_read"],
    probe: ({ v1 }) => v1.transfers.create(invalid),
  },

  {
    ...subscriptions,
    name: "Customer Portal: Write",
    ids: ["customer_portal_write"],
    probe: ({ v1 }) => v1.billingPortal.sessions.create(invalid),
  },
  {
    ...subscriptions,
    name: "Customers: Write",
    ids: ["customer_write", "customer_read"],
    probe: ({ v1 }) => v1.customers.create(invalid),
  },
  {
    ...subscriptions,
    name: "Payment Intents: Write",
    ids: ["payment_intent_write"],
    probe: ({ v1 }) => v1.paymentIntents.create(invalid),
  },
  { ...subscriptions, name: "Prices: Read", ids: ["plan_read"], probe: ({ v1 }) => v1.prices.list(one) },
  {
    ...subscriptions,
    name: "Setup Intents: Read",
    ids: ["setup_intent_read"],
    probe: ({ v1 }) => v1.setupIntents.retrieve("seti_probe"),
  },
  {
    ...subscriptions,
    name: "Subscriptions: Write",
    ids: ["subscription_write", "subscription_read"],
    probe: ({ v1 }) => v1.subscriptions.update("sub_probe", invalid),
  },
  {
    ...subscriptions,
    name: "Tax Rates: Read",
    ids: ["tax_rate_read"],
    probe: ({ v1 }) => v1.taxRates.retrieve("txr_probe"),
  },
  {
    feature: "VAT on subscriptions",
    name: "Tax Rates: Write",
    ids: ["tax_rate_write"],
    probe: ({ v1 }) => v1.taxRates.create(invalid),
  },
];

const reading = (name: string, probe: StripeRequest<unknown>): Permission => ({
  name: `${name}: Read`,
  ids: [],
  probe,
});

/** All that `moneyspine import` asks of a key. */
export const importPermissions: readonly Permission[] = [
  reading("Accounts", ({ v1 }) => v1.accounts.list(one)),
  reading("Application Fees", ({ v1 }) => v1.applicationFees.list(one)),
  reading("Balance", ({ v1 }) => v1.balance.retrieve()),
  reading("Balance Transaction Sources", ({ v1 }) => v1.balanceTransactions.list({ ...one, expand: ["data.source"] })),
  reading("Basic Business Contact Information", ({ v1 }) => v1.accounts.retrieveCurrent()),
  reading("Checkout Sessions", ({ v1 }) => v1.checkout.sessions.list(one)),
  reading("Invoices", ({ v1 }) => v1.invoicePayments.list(one)),
  reading("Payment Disputes", ({ v1 }) => v1.disputes.list(one)),
  reading("Tax Rates", ({ v1 }) => v1.taxRates.retrieve("txr_probe")),
  reading("Transfers", ({ v1 }) => v1.transfers.list(one)),
];

export const isForbidden = (error: unknown) => error instanceof ProviderOutage && error.status === 403;

/** A 403 proves that a permission is missing. Stripe checks some parameters first, so another refusal proves less. */
export async function missingPermissions(stripe: StripeClient, tried = permissions): Promise<Permission[]> {
  const missing: Permission[] = [];
  for (const permission of tried) {
    await send(stripe, permission.probe).catch((error: unknown) => {
      if (isForbidden(error)) missing.push(permission);
      else if (!(error instanceof ProviderRefusal)) throw error;
    });
  }
  return missing;
}

/** Stripe names the permission only in its message, with or without the prefix `rak_`. */
export async function noticeMissingPermission({ transact }: Runtime, { message }: ProviderOutage): Promise<void> {
  const named = permissions.filter(({ ids }) => ids.some((id) => new RegExp(`\\b(rak_)?${id}\\b`).test(message)));
  await transact(async (tx) => {
    for (const { name, ids } of named.length > 0 ? named : [{ name: "a permission", ids: ["stripe_key"] }])
      await raiseNotice(tx, "stripe_permission", ids[0] ?? name, `The Stripe key lacks ${name}.  ${message}`);
  });
}

/** Closes the notice of each permission that the key has been given. It calls Stripe only while one is open. */
export const checkPermissionsJob = ({ db, stripe, transact }: Runtime): Job => ({
  name: "check_permissions",
  everySeconds: hourSeconds,
  async run() {
    for (const id of await openNoticeSubjects(db, "stripe_permission")) {
      const tried = permissions.filter(({ ids }) => ids.includes(id));
      if (tried.length > 0 && (await missingPermissions(stripe, tried)).length === 0)
        await transact((tx) => clearNotices(tx, ["stripe_permission"], id));
    }
  },
});
