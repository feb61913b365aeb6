import { Refusal } from "@moneyspine/contract";
import { sellerPayoutAccounts } from "@moneyspine/db";
import { eq, sql } from "drizzle-orm";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { one } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { databaseError, passRefusalOn } from "../../platform/failures.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import {
  accountParams,
  accountWrite,
  readAccount,
  type AccountHolder,
  type AccountSnapshot,
} from "../../stripe/accounts.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { keyIsLive, resumeWrite, sendWrite } from "../../stripe/write.ts";
import { findAccount, recordAccount, type PayoutAccount } from "./account.ts";

const ofSeller = (sellerId: string) => eq(sellerPayoutAccounts.sellerId, sellerId);

const writeOf = (runtime: Runtime, { sellerId, request }: AccountRow) => accountWrite(runtime, sellerId, request);
const keyOf = ({ sellerId, attempt }: AccountRow) => `${sellerId}:account:${attempt}`;
type AccountRow = Pick<PayoutAccount, "sellerId" | "request" | "attempt">;

/** Makes the seller's one Express account. */
export function createAccount(runtime: Runtime, sellerId: string, holder: AccountHolder): Promise<PayoutAccount> {
  return withLeasedTransactions(runtime, sellerId, async (transact) => {
    const existing = await findAccount(runtime.db, sellerId);
    if (existing?.stripeAccountId) return existing;

    async function sendFirst(request: object) {
      const { row, now } = await transact(async (tx) => ({
        row: await saveRequest(tx, sellerId, holder.country, request),
        now: tx.now,
      }));
      return sendWrite(writeOf(runtime, row), { key: keyOf(row), attemptedAt: now });
    }
    const resumed = existing && (await resume(runtime, existing, true));
    const outcome =
      resumed && resumed.status !== "lapsed" ? resumed : await sendFirst(accountParams(runtime, sellerId, holder));

    if (outcome.status === "done") return transact((tx) => recordAccount(runtime, tx, sellerId, outcome.object));
    if (outcome.status !== "unknown") await transact((tx) => dropRequest(tx, sellerId));
    return passRefusalOn(outcome.error);
  });
}

async function saveRequest(tx: Tx, sellerId: string, country: string, request: object): Promise<AccountRow> {
  const set = { country, request, attemptedAt: tx.now, pollAt: addSeconds(tx.now, minuteSeconds) };
  const { attempt } = sellerPayoutAccounts;
  return one(
    await tx
      .insert(sellerPayoutAccounts)
      .values({ sellerId, ...set, attempt: 1, createdAt: tx.now })
      .onConflictDoUpdate({ target: sellerPayoutAccounts.sellerId, set: { ...set, attempt: sql`${attempt} + 1` } })
      .returning(),
  );
}

const dropRequest = (tx: Tx, sellerId: string) =>
  tx.update(sellerPayoutAccounts).set({ request: null, attemptedAt: null, pollAt: null }).where(ofSeller(sellerId));

function resume(runtime: Runtime, row: PayoutAccount, mayRepeat: boolean) {
  const { attemptedAt } = row;
  return (
    attemptedAt && resumeWrite(runtime.clock, writeOf(runtime, row), { key: keyOf(row), attemptedAt }, () => mayRepeat)
  );
}

/** Links the account that an unanswered call made, if it made one. Only the seller's own request repeats the call. */
export function finishUnansweredAccount(runtime: Runtime, sellerId: string): Promise<void> {
  return withLeasedTransactions(runtime, sellerId, async (transact) => {
    const row = await findAccount(runtime.db, sellerId);
    if (!row || row.stripeAccountId) return;
    const outcome = await resume(runtime, row, false);
    if (outcome?.status === "done") await transact((tx) => recordAccount(runtime, tx, sellerId, outcome.object));
    else if (outcome?.status !== "unknown") await transact((tx) => dropRequest(tx, sellerId));
  });
}

export async function accountToAdopt(runtime: Runtime, id: string): Promise<AccountSnapshot> {
  const snapshot = id === runtime.installation.stripeAccountId ? undefined : await readAccount(runtime, id);
  if (!snapshot?.status)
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
