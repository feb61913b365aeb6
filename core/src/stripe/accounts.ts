import type Stripe from "stripe";
import { ProviderRefusal } from "../platform/failures.ts";
import { call } from "./call.ts";
import { isForbidden } from "./permissions.ts";
import type { Runtime } from "./runtime.ts";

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

/** v1 reads accounts of both kinds. */
export async function readAccount(runtime: Runtime, id: string): Promise<AccountSnapshot> {
  const askedAt = runtime.clock.now();
  try {
    return toAccountSnapshot(await call(runtime, (sdk) => sdk.v1.accounts.retrieve(id)), askedAt);
  } catch (error) {
    if (error instanceof ProviderRefusal) return { id, askedAt, status: null };
    throw error;
  }
}

export async function createOnboardingLink(
  runtime: Runtime,
  account: string,
  urls: { refresh_url: string; return_url: string },
): Promise<string> {
  const use = { type: "account_onboarding", account_onboarding: urls };
  try {
    return (await call(runtime, (sdk) => sdk.v2.core.accountLinks.create({ account, use_case: use }))).url;
  } catch (v2Error) {
    // The platform may have no v2, the key may be for v1 alone, and v2 takes minutes to learn of a v1 account.
    if (!(v2Error instanceof ProviderRefusal || isForbidden(v2Error))) throw v2Error;
    const link = await call(runtime, (sdk) =>
      sdk.v1.accountLinks.create({ account, type: "account_onboarding", ...urls }),
    ).catch((error: unknown) => {
      throw isForbidden(v2Error) ? v2Error : error;
    });
    return link.url;
  }
}

export async function createDashboardLink(runtime: Runtime, account: string): Promise<string> {
  return (await call(runtime, (sdk) => sdk.v1.accounts.createLoginLink(account))).url;
}
