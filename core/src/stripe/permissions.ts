import { ProviderOutage } from "../platform/failures.ts";
import { raiseNotice } from "../platform/notices/notice.ts";
import { send, type StripeClient, type StripeRequest } from "./client.ts";
import type { Runtime } from "./runtime.ts";

export async function noticeMissingPermission({ transact }: Runtime, error: ProviderOutage): Promise<void> {
  await transact((tx) => raiseNotice(tx, "stripe_permission", "key", error.message));
}

const one = { limit: 1 };
const reads: Record<string, StripeRequest<unknown>> = {
  "the balance": ({ v1 }) => v1.balance.retrieve(),
  "balance transactions": ({ v1 }) => v1.balanceTransactions.list(one),
  charges: ({ v1 }) => v1.charges.list(one),
  "Checkout Sessions": ({ v1 }) => v1.checkout.sessions.list(one),
  disputes: ({ v1 }) => v1.disputes.list(one),
  "early fraud warnings": ({ v1 }) => v1.radar.earlyFraudWarnings.list(one),
  events: ({ v1 }) => v1.events.list(one),
  PaymentIntents: ({ v1 }) => v1.paymentIntents.list(one),
  payouts: ({ v1 }) => v1.payouts.list(one),
  refunds: ({ v1 }) => v1.refunds.list(one),
};

export const isForbidden = (error: unknown) => error instanceof ProviderOutage && error.status === 403;

/** The names of what the key may not read. */
export async function tryPermissions(stripe: StripeClient): Promise<string[]> {
  const refused: string[] = [];
  for (const [name, read] of Object.entries(reads)) {
    await send(stripe, read).catch((error: unknown) => {
      if (!isForbidden(error)) throw error;
      refused.push(name);
    });
  }
  return refused;
}
