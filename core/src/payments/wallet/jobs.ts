import { walletCredits, walletDraws } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq, gt, isNull, lte, sql } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { credit } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import { minuteSeconds } from "../../platform/clock.ts";
import { lockCustomer } from "../../platform/customers/customer.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { forEachIsolated, type Job } from "../../platform/jobs/job.ts";
import type { Store } from "../../platform/store.ts";
import { isExpired, readCredits, useCredit } from "./credits.ts";

const batchSize = 500;

/** Only does the bookkeeping: credit is unspendable from the instant that it expires. */
export function expireCreditJob(store: Store): Job {
  const { db, clock } = store;
  const held = db
    .select({ minor: sumMinor(walletDraws.amountMinor) })
    .from(walletDraws)
    .where(and(eq(walletDraws.creditId, walletCredits.id), isNull(walletDraws.spentAt)));
  return {
    name: "expire_credit",
    everySeconds: minuteSeconds,
    async run() {
      const owners = await db
        .selectDistinct({ id: walletCredits.customerId })
        .from(walletCredits)
        .where(
          and(
            lte(walletCredits.expiresAt, clock.now()),
            sql`${walletCredits.remainingMinor} > 0`,
            gt(walletCredits.remainingMinor, held),
          ),
        )
        .limit(batchSize);
      await forEachIsolated(store, owners, (id) => store.transact((tx) => expireCredit(tx, id)));
    },
  };
}

async function expireCredit(tx: Tx, customerId: string): Promise<void> {
  await lockCustomer(tx, customerId);
  for (const expired of await readCredits(tx, customerId)) {
    const { currency, expiresAt } = expired;
    const amountMinor = expired.remainingMinor - expired.heldMinor;
    if (!expiresAt || !isExpired(expired, tx.now) || amountMinor === 0n) continue;
    await post(tx, { type: "credit_expiry", reference: { type: "wallet", id: tx.newId("exp") }, effectiveAt: tx.now }, [
      await useCredit(tx, { customerId, currency }, [{ item: expired, amountMinor }]),
      credit(accounts.expiredCredit, money(amountMinor, currency)),
    ]);
  }
}
