import { Refusal } from "@moneyspine/contract";
import { sellerFormerAccounts, sellerPayoutAccounts, sellers } from "@moneyspine/db";
import { eq, getTableColumns } from "drizzle-orm";
import { addSeconds, hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { readAccount, type AccountSnapshot } from "../../stripe/accounts.ts";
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

/** How soon an account is polled after something made us look at it. */
export const firstPollSeconds = (account: Pick<PayoutAccount, "canReceive" | "canCharge">) =>
  isReady(account) ? 6 * hourSeconds : 5 * minuteSeconds;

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

export const notOnboarded = {
  country: undefined,
  canReceive: false,
  canCharge: false,
  canPayOut: false,
  disabledReason: null,
  requirementsDue: [],
};

/** Links the account if it is new, and caches the answer unless a later one is there already. */
export async function recordAccount(
  runtime: Runtime,
  tx: Tx,
  sellerId: string,
  { id, status: reported, askedAt }: AccountSnapshot,
): Promise<PayoutAccount> {
  const seller = one(await tx.select().from(sellers).where(eq(sellers.id, sellerId)).for("no key update"));
  if (seller.stripeAccountId === null) {
    const [formerOwner] = await idsWhere(
      tx,
      sellerFormerAccounts.sellerId,
      eq(sellerFormerAccounts.stripeAccountId, id),
    );
    if (formerOwner)
      throw Refusal.ofField("already_linked", "stripe_account_id", `is a former account of ${formerOwner}`);
    await tx.update(sellers).set({ stripeAccountId: id }).where(eq(sellers.id, sellerId));
  } else if (seller.stripeAccountId !== id)
    throw Refusal.ofField(
      "already_linked",
      "stripe_account_id",
      `is not ${seller.stripeAccountId}; replace the account to change it`,
    );
  const before = await findAccount(tx, sellerId);
  if (before?.checkedAt && before.checkedAt > askedAt) return before;

  const status = {
    ...(reported ?? { ...notOnboarded, disabledReason: "access_revoked" }),
    country: reported?.country ?? before?.country ?? "",
    // The request may hold an email address, and has served.
    request: null,
    checkedAt: askedAt,
  };
  const set = { ...status, pollAt: addSeconds(tx.now, firstPollSeconds(status)) };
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
  const snapshot = await readAccount(runtime, seller.stripeAccountId);
  return transact((tx) => recordAccount(runtime, tx, seller.id, snapshot));
}

/** The seller with their account's id, or a refusal if they have none. */
export function linked(seller: Seller): Seller & { stripeAccountId: string } {
  if (seller.stripeAccountId === null) throw new Refusal("seller_not_ready", "The seller has no Stripe account yet.");
  return { ...seller, stripeAccountId: seller.stripeAccountId };
}

export const formerAccountIds = (db: Queries, sellerId: string) =>
  idsWhere(db, sellerFormerAccounts.stripeAccountId, eq(sellerFormerAccounts.sellerId, sellerId));
