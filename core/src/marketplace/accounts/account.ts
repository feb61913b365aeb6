import { Refusal } from "@moneyspine/contract";
import { sellerPayoutAccounts, sellers } from "@moneyspine/db";
import { eq, getTableColumns } from "drizzle-orm";
import type Stripe from "stripe";
import { addSeconds, daySeconds, hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { askStripe, ProviderRefusal } from "../../stripe/client.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import type { Seller } from "../sellers/seller.ts";
import { transferCanReach } from "./regions.ts";

export type PayoutAccount = typeof sellerPayoutAccounts.$inferSelect & { stripeAccountId: string | null };

const ofSeller = prepared((db, { sellerId }: Given<"sellerId">) =>
  db
    .select({ ...getTableColumns(sellerPayoutAccounts), stripeAccountId: sellers.stripeAccountId })
    .from(sellerPayoutAccounts)
    .innerJoin(sellers, eq(sellers.id, sellerPayoutAccounts.sellerId))
    .where(eq(sellerPayoutAccounts.sellerId, sellerId)),
);

export async function findAccount(db: Queries, sellerId: string): Promise<PayoutAccount | undefined> {
  const [account] = await ofSeller(db, { sellerId });
  return account;
}

/** A destination charge makes the seller its merchant, so it needs both capabilities. */
export const isReady = (account: Pick<PayoutAccount, "canReceive" | "canCharge">) =>
  account.canReceive && account.canCharge;

export const isReachable = ({ installation }: Runtime, account: PayoutAccount) =>
  transferCanReach(installation.country, account.country);

export const accountView = (runtime: Runtime, account: PayoutAccount) => ({
  stripe_account_id: account.stripeAccountId,
  country: account.country,
  ready: isReady(account),
  can_receive: account.canReceive,
  reachable_by_transfer: isReachable(runtime, account),
  can_pay_out: account.canPayOut,
  disabled_reason: account.disabledReason,
  requirements_due: account.requirementsDue,
  checked_at: account.checkedAt,
});

/** What Stripe said of an account, and when it was asked. Null means that the platform has no access to it. */
export interface AccountSnapshot {
  id: string;
  account: Stripe.Account | null;
  askedAt: Date;
}

export async function readAccountAtStripe({ stripe, clock }: Runtime, id: string): Promise<AccountSnapshot> {
  const askedAt = clock.now();
  const account = await askStripe(stripe.v1.accounts.retrieve(id)).catch((error: unknown) => {
    if (error instanceof ProviderRefusal) return null;
    throw error;
  });
  return { id, account, askedAt };
}

/** Links the account if it is new, and caches the answer unless a later one is there already. */
export async function recordAccount(
  runtime: Runtime,
  tx: Tx,
  sellerId: string,
  { id, account, askedAt }: AccountSnapshot,
): Promise<PayoutAccount> {
  const seller = one(await tx.select().from(sellers).where(eq(sellers.id, sellerId)).for("no key update"));
  if (seller.stripeAccountId === null)
    await tx.update(sellers).set({ stripeAccountId: id }).where(eq(sellers.id, sellerId));
  else if (seller.stripeAccountId !== id)
    throw Refusal.ofField("already_linked", "stripe_account_id", `cannot be changed from ${seller.stripeAccountId}`);
  const before = await findAccount(tx, sellerId);
  if (before?.checkedAt && before.checkedAt > askedAt) return before;

  const status = {
    country: account?.country ?? before?.country ?? "",
    canReceive: account?.capabilities?.transfers === "active",
    canCharge: account?.capabilities?.card_payments === "active" && account.charges_enabled,
    canPayOut: account?.payouts_enabled ?? false,
    disabledReason: account ? (account.requirements?.disabled_reason ?? null) : "access_revoked",
    requirementsDue: account?.requirements?.currently_due ?? [],
    // The request may hold an email address, and has served.
    request: null,
    checkedAt: askedAt,
  };
  const isOnboarding = !isReady(status) && addSeconds(before?.createdAt ?? tx.now, daySeconds) > tx.now;
  const set = { ...status, pollAt: addSeconds(tx.now, isOnboarding ? 5 * minuteSeconds : 6 * hourSeconds) };
  const saved = await tx
    .insert(sellerPayoutAccounts)
    .values({ sellerId, ...set, createdAt: tx.now })
    .onConflictDoUpdate({ target: sellerPayoutAccounts.sellerId, set })
    .returning();

  const current = { ...one(saved), stripeAccountId: id };
  if (isReady(current) !== Boolean(before && isReady(before))) {
    await publishEvent(tx, isReady(current) ? "seller.ready" : "seller.restricted", sellerId, {
      seller: seller.externalId,
      payout_account: accountView(runtime, current),
    });
  }
  return current;
}

export async function refreshAccount(
  runtime: Runtime,
  seller: { id: string; stripeAccountId: string },
  transact = runtime.transact,
): Promise<PayoutAccount> {
  const snapshot = await readAccountAtStripe(runtime, seller.stripeAccountId);
  return transact((tx) => recordAccount(runtime, tx, seller.id, snapshot));
}

/** The seller with their account's id, or a refusal if they have none. */
export function linked(seller: Seller): Seller & { stripeAccountId: string } {
  if (seller.stripeAccountId === null) throw new Refusal("seller_not_ready", "The seller has no Stripe account yet.");
  return { ...seller, stripeAccountId: seller.stripeAccountId };
}
