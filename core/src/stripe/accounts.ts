import type Stripe from "stripe";
import { ProviderRefusal } from "../platform/failures.ts";
import { call, listAll } from "./call.ts";
import { claimedRow, metadataFor } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";
import { whileKeyLived, type Write } from "./write.ts";

/** What Stripe said of a connected account, and when it was asked. */
export interface AccountSnapshot {
  id: string;
  askedAt: Date;
  /** Null when the platform has no access to it. */
  status: {
    country: string | undefined;
    canReceive: boolean;
    canCharge: boolean;
    canPayOut: boolean;
    disabledReason: string | null;
    requirementsDue: string[];
  } | null;
}

const toAccountSnapshot = (account: Stripe.Account, askedAt: Date): AccountSnapshot => ({
  id: account.id,
  askedAt,
  status: {
    country: account.country,
    canReceive: account.capabilities?.transfers === "active",
    canCharge: account.capabilities?.card_payments === "active" && account.charges_enabled,
    canPayOut: account.payouts_enabled,
    disabledReason: account.requirements?.disabled_reason ?? null,
    requirementsDue: account.requirements?.currently_due ?? [],
  },
});

export async function readAccount(runtime: Runtime, id: string): Promise<AccountSnapshot> {
  const askedAt = runtime.clock.now();
  try {
    return toAccountSnapshot(await call(runtime, (sdk) => sdk.v1.accounts.retrieve(id)), askedAt);
  } catch (error) {
    if (error instanceof ProviderRefusal) return { id, askedAt, status: null };
    throw error;
  }
}

export interface AccountHolder {
  country: string;
  email?: string | undefined;
}

export function accountParams(runtime: Runtime, sellerId: string, holder: AccountHolder): object {
  return {
    ...holder,
    controller: {
      stripe_dashboard: { type: "express" },
      fees: { payer: "application" },
      losses: { payments: "application" },
    },
    capabilities: { card_payments: { requested: true }, transfers: { requested: true } },
    metadata: metadataFor(runtime, { seller: sellerId }),
  } satisfies Stripe.AccountCreateParams;
}

export function accountWrite(runtime: Runtime, sellerId: string, stored: unknown): Write<AccountSnapshot> {
  return {
    async send(idempotencyKey) {
      const askedAt = runtime.clock.now();
      const params = stored as Stripe.AccountCreateParams;
      return toAccountSnapshot(
        await call(runtime, (sdk) => sdk.v1.accounts.create(params, { idempotencyKey })),
        askedAt,
      );
    },
    async find(attemptedAt) {
      const askedAt = runtime.clock.now();
      const created = whileKeyLived(attemptedAt);
      const all = await listAll(runtime, (sdk, paging) => sdk.v1.accounts.list({ created, ...paging }));
      const made = all.find((candidate) => claimedRow(runtime, candidate, "seller") === sellerId);
      return made && toAccountSnapshot(made, askedAt);
    },
  };
}

export async function createOnboardingLink(
  runtime: Runtime,
  account: string,
  urls: { refresh_url: string; return_url: string },
): Promise<string> {
  return (await call(runtime, (sdk) => sdk.v1.accountLinks.create({ account, type: "account_onboarding", ...urls })))
    .url;
}

export async function createDashboardLink(runtime: Runtime, account: string): Promise<string> {
  return (await call(runtime, (sdk) => sdk.v1.accounts.createLoginLink(account))).url;
}
