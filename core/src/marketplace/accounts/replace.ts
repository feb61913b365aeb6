import { sellerFormerAccounts, sellerPayoutAccounts, sellers } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { audit } from "../../platform/audit/record.ts";
import { one } from "../../platform/database/pool.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { assertNoUnansweredTransfer } from "../earnings/adjust.ts";
import { releaseImportedAccount } from "../sellers/imported.ts";
import { notOnboarded, recordAccount } from "./account.ts";
import { accountToAdopt, adoptAccount } from "./create.ts";

/**
 * Takes a seller's account from them, and links the one named if there is one. What they are owed goes to the new account,
 * and what the old one was sent is reversed from there. It holds the seller's lease, so no transfer is planned meanwhile.
 */
export async function replaceAccount(
  runtime: Runtime,
  sellerId: string,
  accountId: string | undefined,
  operator: { actor: string; reason: string },
): Promise<void> {
  const adopted = accountId === undefined ? undefined : await accountToAdopt(runtime, accountId);
  await withLeasedTransactions(runtime, sellerId, (transact) =>
    transact(async (tx) => {
      const { stripeAccountId } = one(
        await tx.select().from(sellers).where(eq(sellers.id, sellerId)).for("no key update"),
      );
      if (stripeAccountId === (accountId ?? null)) return;
      await assertNoUnansweredTransfer(tx, sellerId);
      if (stripeAccountId) {
        await recordAccount(runtime, tx, sellerId, { id: stripeAccountId, askedAt: tx.now, status: notOnboarded });
        await tx.insert(sellerFormerAccounts).values({ stripeAccountId, sellerId, replacedAt: tx.now });
        await tx.update(sellers).set({ stripeAccountId: null }).where(eq(sellers.id, sellerId));
        await tx
          .update(sellerPayoutAccounts)
          .set({ attemptedAt: null, checkedAt: null, pollAt: null })
          .where(eq(sellerPayoutAccounts.sellerId, sellerId));
      }
      if (adopted) {
        const { stripeAccountId: formerId, sellerId: formerOwner } = sellerFormerAccounts;
        await tx.delete(sellerFormerAccounts).where(and(eq(formerId, adopted.id), eq(formerOwner, sellerId)));
        await releaseImportedAccount(tx, adopted.id);
        await adoptAccount(runtime, tx, sellerId, adopted);
      }
      await audit(tx, { ...operator, action: "seller.account_replaced", subjectId: sellerId });
    }),
  );
}
