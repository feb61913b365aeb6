import { installation } from "@moneyspine/db";
import type { Stripe } from "stripe";
import { SettingsError, type Settings } from "../platform/config/settings.ts";
import { one } from "../platform/database/pool.ts";
import { sha256 } from "../platform/json.ts";
import type { Store } from "../platform/store.ts";
import { askStripe, ProviderOutage, ProviderRefusal } from "./client.ts";

export type Installation = typeof installation.$inferSelect;

const describe = (account: { stripeAccountId: string; livemode: boolean }) =>
  `${account.stripeAccountId} in ${account.livemode ? "live" : "test"} mode`;

/** Binds a new database to the key's Stripe account and mode, and refuses any other from then on. */
export async function bindInstallation(store: Store, settings: Settings, stripe: Stripe): Promise<Installation> {
  const verifiedKeyHash = sha256(settings.STRIPE_SECRET_KEY);
  let current: Stripe.Account;
  try {
    current = await askStripe(stripe.v1.accounts.retrieveCurrent());
  } catch (error) {
    if (!(error instanceof ProviderOutage || error instanceof ProviderRefusal)) throw error;
    if (error instanceof ProviderRefusal || error.status === 401) {
      throw new SettingsError(`STRIPE_SECRET_KEY: Stripe refused to name its account (${error.message})`);
    }
    const [bound] = await store.db.select().from(installation);
    if (bound?.verifiedKeyHash === verifiedKeyHash) return bound;
    throw new SettingsError(
      `STRIPE_SECRET_KEY: a new key must be checked, and Stripe did not answer (${error.message})`,
    );
  }

  const latest = {
    verifiedKeyHash,
    country: current.country,
    defaultCurrency: current.default_currency?.toUpperCase(),
  };
  const account = { stripeAccountId: current.id, livemode: /^[sr]k_live_/.test(settings.STRIPE_SECRET_KEY) };
  return store.transact(async (tx) => {
    const bound = one(
      await tx
        .insert(installation)
        .values({ id: tx.newId("ins"), ...account, ...latest, createdAt: tx.now })
        .onConflictDoUpdate({ target: installation.onlyRow, set: latest })
        .returning(),
    );
    if (describe(bound) !== describe(account)) {
      throw new SettingsError(
        `STRIPE_SECRET_KEY: is for ${describe(account)}, but this database belongs to ${describe(bound)}`,
      );
    }
    return bound;
  });
}
