import { payoutStates } from "@moneyspine/contract";
import { balanceTransactions, stripePayouts } from "@moneyspine/db";
import { formatMoney } from "@moneyspine/money";
import { and, eq, gt, inArray, or } from "drizzle-orm";
import type Stripe from "stripe";
import { bookBalanceTransactions, booksStartAt } from "../../clearing/book.ts";
import { addSeconds, daySeconds, fromUnixSeconds, unixSeconds } from "../../platform/clock.ts";
import { byId, idsWhere } from "../../platform/database/paging.ts";
import { readRow } from "../../platform/database/rows.ts";
import { withLease, type HoldLease } from "../../platform/leases/lease.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { fromStripe } from "../../stripe/amounts.ts";
import { balanceTransactionPages, balanceTransactionsOf } from "../../stripe/balance-transactions.ts";
import { allAtStripe, askStripe, findAtStripe } from "../../stripe/client.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import type { EventContext, EventHandler } from "../inbox/handler.ts";

/** A payout that was paid can still fail, for about this long. */
const payoutRiskSeconds = 14 * daySeconds;

export const payoutStateOf = ({ status }: Stripe.Payout): (typeof payoutStates)[number] =>
  status === "paid" ? "paid" : status === "failed" || status === "canceled" ? "failed" : "pending";

export const payoutEventTypes = ["created", "updated", "paid", "failed", "canceled"].map(
  (change) => `payout.${change}`,
);

/** Every payout of the platform's balance is ours, whoever asked for it. */
export function payoutEventHandler(runtime: Runtime): EventHandler {
  const { db, stripe, clock } = runtime;
  return {
    objectType: "payout",
    eventTypes: [...payoutEventTypes, "payout.reconciliation_completed"],
    async recognize(id) {
      const payout = await findAtStripe(stripe.v1.payouts.retrieve(id));
      if (!payout || fromUnixSeconds(payout.created) < booksStartAt(runtime)) return null;
      return (event) => withLease(runtime, id, (hold) => syncPayout(runtime, hold, id, event));
    },
    async unsettled(since) {
      const mayFail = and(
        eq(stripePayouts.state, "paid"),
        gt(stripePayouts.arrivesAt, addSeconds(clock.now(), -payoutRiskSeconds)),
      );
      const listed = await allAtStripe((paging) =>
        stripe.v1.payouts.list({ created: { gte: unixSeconds(since) }, ...paging }),
      );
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
  const { db, stripe, transact } = runtime;
  const payout = await askStripe(
    stripe.v1.payouts.retrieve(id, { expand: ["balance_transaction", "failure_balance_transaction"] }),
  );
  const amount = fromStripe(payout.amount, payout.currency);
  const arrivesAt = fromUnixSeconds(payout.arrival_date);
  const linesAwaited = payout.automatic && payout.reconciliation_status !== "not_applicable";
  await db
    .insert(stripePayouts)
    .values({ id, state: "pending", ...amount, linesAwaited, arrivesAt, createdAt: fromUnixSeconds(payout.created) })
    .onConflictDoNothing();
  const before = await readRow(db, stripePayouts, id);

  const linesAreReady = payout.reconciliation_status === "completed";
  if (before.linesAwaited && linesAreReady) {
    for await (const transactions of balanceTransactionPages(runtime, { payout: id })) {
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
    const state = payoutStateOf(payout);
    await tx
      .update(stripePayouts)
      .set({ state, arrivesAt, linesAwaited: before.linesAwaited && !linesAreReady })
      .where(eq(stripePayouts.id, id));
    await bookBalanceTransactions(
      runtime,
      tx,
      balanceTransactionsOf(payout, payout.balance_transaction, payout.failure_balance_transaction),
    );
    if (state === "failed" && before.state !== "failed") {
      await raiseNotice(
        tx,
        "payout_failed",
        id,
        `${formatMoney(amount)} did not reach the bank (${payout.failure_code ?? payout.status}), and is back at Stripe.`,
      );
    }
  });
}
