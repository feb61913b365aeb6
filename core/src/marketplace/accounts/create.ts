import { Refusal } from "@moneyspine/contract";
import { sellerPayoutAccounts } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import type Stripe from "stripe";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { one } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { databaseError } from "../../platform/failures.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { allAtStripe, askStripe, ProviderRefusal } from "../../stripe/client.ts";
import { keyIsLive, whileKeyLived } from "../../stripe/keys.ts";
import { claimedRow, metadataKeys } from "../../stripe/metadata.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import {
  findAccount,
  readAccountAtStripe,
  recordAccount,
  type AccountSnapshot,
  type PayoutAccount,
} from "./account.ts";

const ofSeller = (sellerId: string) => eq(sellerPayoutAccounts.sellerId, sellerId);

/** Makes the seller's one Express account. An earlier call that was never answered is looked for before another is sent. */
export function createAccount(
  runtime: Runtime,
  sellerId: string,
  holder: { country: string; email?: string | undefined },
): Promise<PayoutAccount> {
  const { db, stripe, clock, installation } = runtime;
  return withLeasedTransactions(runtime, sellerId, async (transact) => {
    const existing = await findAccount(db, sellerId);
    const known = existing?.stripeAccountId ? existing : existing && (await findUnanswered(runtime, existing));
    if (known) return known;

    const request: Stripe.AccountCreateParams = {
      ...holder,
      controller: {
        stripe_dashboard: { type: "express" },
        fees: { payer: "application" },
        losses: { payments: "application" },
      },
      capabilities: { card_payments: { requested: true }, transfers: { requested: true } },
      metadata: { [metadataKeys.installation]: installation.id, [metadataKeys.seller]: sellerId },
    };
    const row = await transact(async (tx) => {
      if (existing && keyIsLive(existing.attemptedAt, tx.now)) return existing;
      const set = {
        country: holder.country,
        request,
        attempt: (existing?.attempt ?? 0) + 1,
        attemptedAt: tx.now,
        pollAt: addSeconds(tx.now, minuteSeconds),
      };
      return one(
        await tx
          .insert(sellerPayoutAccounts)
          .values({ sellerId, ...set, createdAt: tx.now })
          .onConflictDoUpdate({ target: sellerPayoutAccounts.sellerId, set })
          .returning(),
      );
    });

    try {
      const askedAt = clock.now();
      const account = await askStripe(
        stripe.v1.accounts.create(row.request as Stripe.AccountCreateParams, {
          idempotencyKey: `${sellerId}:account:${row.attempt}`,
        }),
      );
      return await transact((tx) => recordAccount(runtime, tx, sellerId, { id: account.id, account, askedAt }));
    } catch (error) {
      if (!(error instanceof ProviderRefusal)) throw error;
      await transact((tx) =>
        tx
          .update(sellerPayoutAccounts)
          .set({ request: null, attemptedAt: null, pollAt: null })
          .where(ofSeller(sellerId)),
      );
      throw new Refusal("provider_refused", error.message);
    }
  });
}

/** Links the account that an unanswered call made, if it made one. */
export async function findUnanswered(
  runtime: Runtime,
  { sellerId, attemptedAt }: PayoutAccount,
): Promise<PayoutAccount | undefined> {
  const { stripe, clock, installation, transact } = runtime;
  if (!attemptedAt) return undefined;
  const askedAt = clock.now();
  const made = await allAtStripe((paging) =>
    stripe.v1.accounts.list({ created: whileKeyLived(attemptedAt), ...paging }),
  );
  const account = made.find((candidate) => claimedRow(installation.id, candidate, "seller") === sellerId);
  return account && transact((tx) => recordAccount(runtime, tx, sellerId, { id: account.id, account, askedAt }));
}

export async function accountToAdopt(runtime: Runtime, id: string): Promise<AccountSnapshot> {
  const snapshot = id === runtime.installation.stripeAccountId ? undefined : await readAccountAtStripe(runtime, id);
  if (!snapshot?.account)
    throw Refusal.ofField("provider_refused", "stripe_account_id", "is not an account connected to this platform");
  return snapshot;
}

export async function adoptAccount(
  runtime: Runtime,
  tx: Tx,
  sellerId: string,
  snapshot: AccountSnapshot,
): Promise<void> {
  const own = await findAccount(tx, sellerId);
  if (own?.request && keyIsLive(own.attemptedAt, tx.now))
    throw Refusal.ofField(
      "already_linked",
      "stripe_account_id",
      "cannot be set while the seller's own account is being made",
    );
  await recordAccount(runtime, tx, sellerId, snapshot).catch((error: unknown) => {
    if (databaseError(error)?.constraint !== "sellers_stripe_account_id_unique") throw error;
    throw Refusal.ofField("already_linked", "stripe_account_id", "belongs to another seller");
  });
}
