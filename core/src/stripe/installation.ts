import { installation } from "@moneyspine/db";
import { SettingsError, type Settings } from "../platform/config/settings.ts";
import { one } from "../platform/database/pool.ts";
import { ProviderOutage, ProviderRefusal } from "../platform/failures.ts";
import { sha256 } from "../platform/json.ts";
import type { Store } from "../platform/store.ts";
import { send, type StripeClient } from "./client.ts";

export type Installation = typeof installation.$inferSelect;

const describe = (account: { stripeAccountId: string; livemode: boolean }) =>
  `${account.stripeAccountId} in ${account.livemode ? "live" : "test"} mode`;

type OwnAccount = Awaited<ReturnType<typeof readOwnAccount>>;

/** The account that the key belongs to. */
export async function readOwnAccount(settings: Settings, stripe: StripeClient) {
  const account = await send(stripe, (sdk) => sdk.v1.accounts.retrieveCurrent());
  return {
    stripeAccountId: account.id,
    livemode: /^[sr]k_live_/.test(settings.STRIPE_SECRET_KEY),
    country: account.country,
    defaultCurrency: account.default_currency?.toUpperCase(),
  };
}

/**
 * Binds a new database to the key's Stripe account and mode, and refuses any other from then on.
 * A client that never writes binds it read-only.
 */
export async function bindInstallation(store: Store, settings: Settings, stripe: StripeClient): Promise<Installation> {
  const verifiedKeyHash = sha256(settings.STRIPE_SECRET_KEY);
  let current: OwnAccount;
  try {
    current = await readOwnAccount(settings, stripe);
  } catch (error) {
    if (!(error instanceof ProviderOutage || error instanceof ProviderRefusal)) throw error;
    if (error instanceof ProviderRefusal || error.status === 401 || error.status === 403) {
      throw new SettingsError(`STRIPE_SECRET_KEY: Stripe refused to name its account (${error.message})`);
    }
    const [bound] = await store.db.select().from(installation);
    if (bound?.verifiedKeyHash === verifiedKeyHash) return bound;
    throw new SettingsError(
      `STRIPE_SECRET_KEY: a new key must be checked, and Stripe did not answer (${error.message})`,
      { cause: error },
    );
  }

  const { stripeAccountId, livemode, country, defaultCurrency } = current;
  const latest = { verifiedKeyHash, country, defaultCurrency };
  const account = { stripeAccountId, livemode };
  const readOnly = stripe.neverWrites === true;
  return store.transact(async (tx) => {
    const bound = one(
      await tx
        .insert(installation)
        .values({ id: tx.newId("ins"), ...account, ...latest, readOnly, createdAt: tx.now })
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
