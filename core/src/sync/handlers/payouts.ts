import { balanceTransactions, stripePayouts } from "@moneyspine/db";
import { formatMoney } from "@moneyspine/money";
import { and, eq, gt, inArray, or } from "drizzle-orm";
import { bookBalanceTransactions, booksStartAt } from "../../clearing/book.ts";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import { byId, idsWhere } from "../../platform/database/paging.ts";
import { readRow } from "../../platform/database/rows.ts";
import { withLease, type HoldLease } from "../../platform/leases/lease.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { balanceTransactionPages } from "../../stripe/balance-transactions.ts";
import type { EventContext } from "../../stripe/events.ts";
import { findPayout, listPayouts, payoutEventTypes, readPlatformPayout } from "../../stripe/payouts.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import type { EventHandler } from "../inbox/handler.ts";

/** A payout that was paid can still fail, for about this long. */
const payoutRiskSeconds = 14 * daySeconds;

/** Every payout of the platform's balance is ours, whoever asked for it. */
export function payoutEventHandler(runtime: Runtime): EventHandler {
  const { db, clock } = runtime;
  return {
    objectType: "payout",
    eventTypes: [...payoutEventTypes, "payout.reconciliation_completed"],
    async recognize(id) {
      const payout = await findPayout(runtime, id);
      if (!payout || payout.createdAt < booksStartAt(runtime)) return null;
      return (event) => withLease(runtime, id, (hold) => syncPayout(runtime, hold, id, event));
    },
    async unsettled(since) {
      const mayFail = and(
        eq(stripePayouts.state, "paid"),
        gt(stripePayouts.arrivesAt, addSeconds(clock.now(), -payoutRiskSeconds)),
      );
      const listed = await listPayouts(runtime, since);
      return [
        ...(await idsWhere(
          db,
          stripePayouts.id,
          or(eq(stripePayouts.state, "pending"), eq(stripePayouts.linesAwaited, true), mayFail),
        )),
        ...listed.map(byId),
      ];
    },
  };
}

async function syncPayout(runtime: Runtime, hold: HoldLease, id: string, event: EventContext): Promise<void> {
  const { db, transact } = runtime;
  const payout = await readPlatformPayout(runtime, id);
  const { state, amount, arrivesAt, createdAt } = payout;
  const linesAwaited = payout.lines !== "none";
  await db
    .insert(stripePayouts)
    .values({ id, state: "pending", ...amount, linesAwaited, arrivesAt, createdAt })
    .onConflictDoNothing();
  const before = await readRow(db, stripePayouts, id);

  const linesAreReady = payout.lines === "ready";
  if (before.linesAwaited && linesAreReady) {
    for await (const { transactions } of balanceTransactionPages(runtime, { payoutId: id })) {
      await transact(async (tx) => {
        await hold(tx);
        await bookBalanceTransactions(
          runtime,
          tx,
          transactions.filter(({ occurredAt }) => occurredAt >= booksStartAt(runtime)),
        );
        const lines = transactions.filter(({ objectId, type }) => objectId !== id || type !== "payout").map(byId);
        await tx.update(balanceTransactions).set({ payoutId: id }).where(inArray(balanceTransactions.id, lines));
      });
    }
  }

  await event.commit(async (tx) => {
    await hold(tx);

    await tx
      .update(stripePayouts)
      .set({ state, arrivesAt, linesAwaited: before.linesAwaited && !linesAreReady })
      .where(eq(stripePayouts.id, id));
    await bookBalanceTransactions(runtime, tx, payout.transactions);
    if (state === "failed" && before.state !== "failed") {
      await raiseNotice(
        tx,
        "payout_failed",
        id,
        `${formatMoney(amount)} did not reach the bank (${payout.failureCode ?? "canceled"}), and is back at Stripe.`,
      );
    }
  });
}
