import { Refusal } from "@moneyspine/contract";
import { sellerPayoutAccounts } from "@moneyspine/db";
import { eq, sql } from "drizzle-orm";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { one } from "../../platform/database/pool.ts";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import { databaseError, isOutage, passRefusalOn } from "../../platform/failures.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { readAccount, type AccountSnapshot } from "../../stripe/accounts.ts";
import {
  accountParams,
  accountWrite,
  isMadeFor,
  lacksV1,
  lacksV2,
  type AccountHolder,
} from "../../stripe/new-accounts.ts";
import { isForbidden } from "../../stripe/permissions.ts";
import { assertWritable } from "../../stripe/read-only.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { keyIsLive, resumeWrite, sendWrite } from "../../stripe/write.ts";
import { findAccount, formerAccountIds, notOnboarded, recordAccount, type PayoutAccount } from "./account.ts";

const ofSeller = (sellerId: string) => eq(sellerPayoutAccounts.sellerId, sellerId);

const writeOf = async (runtime: Runtime, { sellerId, request }: AccountRow) =>
  accountWrite(runtime, request, isMadeFor(runtime, sellerId, await formerAccountIds(runtime.db, sellerId)));
const keyOf = ({ sellerId, attempt }: AccountRow) => `${sellerId}:account:${attempt}`;
type AccountRow = Pick<PayoutAccount, "sellerId" | "request" | "attempt">;

/** Makes the seller's one Express account: through Accounts v2, or through v1 where the platform or its key has no v2. */
export function createAccount(runtime: Runtime, sellerId: string, holder: AccountHolder): Promise<PayoutAccount> {
  return withLeasedTransactions(runtime, sellerId, async (transact) => {
    const existing = await findAccount(runtime.db, sellerId);
    if (existing?.stripeAccountId) return existing;
    await assertWritable(runtime, runtime.db);

    const params = accountParams(runtime, sellerId, holder);
    async function sendFirst(request: object) {
      const row = await transact((tx) => saveRequest(tx, sellerId, holder.country, request));
      return sendWrite(await writeOf(runtime, row), { key: keyOf(row), attemptedAt: row.attemptedAt ?? row.createdAt });
    }
    const resumed = existing && (await resume(runtime, existing, true));
    let outcome = resumed && resumed.status !== "lapsed" ? resumed : await sendFirst(params.v2);
    if (outcome.status === "refused" && lacksV2(outcome.error)) outcome = await sendFirst(params.v1);
    else if (outcome.status === "not_run" && isForbidden(outcome.error)) {
      const byV1 = await sendFirst(params.v1);
      // A new platform refuses v1, and then the missing permission is the cause.
      if (byV1.status !== "refused" || !lacksV1(byV1.error)) outcome = byV1;
    }

    if (outcome.status === "done") return linkNewAccount(runtime, transact, sellerId, outcome.object);
    if (outcome.status !== "unknown") await transact((tx) => dropRequest(tx, sellerId));
    return passRefusalOn(outcome.error);
  });
}

/** The account is linked even if it cannot be read yet. Polling then fills in what it needs. */
async function linkNewAccount(
  runtime: Runtime,
  transact: Transact,
  sellerId: string,
  id: string,
): Promise<PayoutAccount> {
  const unread = { id, askedAt: runtime.clock.now(), status: notOnboarded };
  const snapshot = await readAccount(runtime, id).catch((error: unknown) => {
    if (isOutage(error)) return unread;
    throw error;
  });
  return transact((tx) => recordAccount(runtime, tx, sellerId, snapshot.status ? snapshot : unread));
}

async function saveRequest(tx: Tx, sellerId: string, country: string, request: object) {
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

async function resume(runtime: Runtime, row: PayoutAccount, mayRepeat: boolean) {
  const { attemptedAt } = row;
  return (
    attemptedAt &&
    resumeWrite(runtime.clock, await writeOf(runtime, row), { key: keyOf(row), attemptedAt }, () => mayRepeat)
  );
}

/** Links the account that an unanswered call made, if it made one. Only the seller's own request repeats the call. */
export function finishUnansweredAccount(runtime: Runtime, sellerId: string): Promise<void> {
  return withLeasedTransactions(runtime, sellerId, async (transact) => {
    const row = await findAccount(runtime.db, sellerId);
    if (!row || row.stripeAccountId) return;
    const outcome = await resume(runtime, row, false);
    if (outcome?.status === "done") await linkNewAccount(runtime, transact, sellerId, outcome.object);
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
