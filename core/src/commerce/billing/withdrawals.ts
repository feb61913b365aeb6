import { creditWithdrawals, stripeInvoices, stripeSubscriptions } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { and, eq, lte, ne } from "drizzle-orm";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import type { DueRows } from "../../platform/jobs/due-rows.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import { listWithdrawals, withdrawalWrite, type BalanceChange } from "../../stripe/customers.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { resumeWrite, sendWrite, type WriteOutcome } from "../../stripe/write.ts";

const retrySeconds = 5 * minuteSeconds;

export const dueWithdrawals: DueRows = {
  name: "send_withdrawals",
  id: creditWithdrawals.orderId,
  dueAt: [creditWithdrawals.checkAt],
};

/** Changes a customer's balance at Stripe by the withdrawals that the books have for an order, oldest first. */
export async function sendWithdrawals(runtime: Runtime, orderId: string): Promise<void> {
  const isDue = and(eq(creditWithdrawals.orderId, orderId), lte(creditWithdrawals.checkAt, runtime.clock.now()));
  for (const id of await idsWhere(runtime.db, creditWithdrawals.id, isDue))
    await withLeasedTransactions(runtime, id, (transact) => sendWithdrawal(runtime, transact, id));
}

async function sendWithdrawal(runtime: Runtime, transact: Transact, id: string): Promise<void> {
  const { db, clock } = runtime;
  const { row, currency, stripeCustomerId } = one(
    await db
      .select({
        row: creditWithdrawals,
        currency: stripeInvoices.currency,
        stripeCustomerId: stripeSubscriptions.stripeCustomerId,
      })
      .from(creditWithdrawals)
      .innerJoin(stripeInvoices, eq(stripeInvoices.id, creditWithdrawals.invoiceId))
      .innerJoin(stripeSubscriptions, eq(stripeSubscriptions.subscriptionId, stripeInvoices.subscriptionId))
      .where(eq(creditWithdrawals.id, id)),
  );
  if (row.checkAt === null) return;
  const { orderId } = row;
  const amount = money(row.amountMinor, currency);
  const write = withdrawalWrite(runtime, { id, orderId, stripeCustomerId, amount });
  const keyed = (attemptedAt: Date) => ({ key: `${id}:${attemptedAt.getTime()}`, attemptedAt });
  const save = (changes: Partial<typeof row>) => transact((tx) => updateRow(tx, creditWithdrawals, id, changes));

  async function sendFirst(): Promise<WriteOutcome<BalanceChange>> {
    // It moves nothing in our own balance, so this is the only way to find one that a restore has lost.
    const others = await db
      .select()
      .from(creditWithdrawals)
      .where(and(eq(creditWithdrawals.orderId, orderId), ne(creditWithdrawals.id, id)));
    const lost = (await listWithdrawals(runtime, stripeCustomerId, orderId)).find(
      (made) =>
        made.amount.amountMinor === amount.amountMinor &&
        !others.some((other) => other.id === made.rowId || other.stripeTransactionId === made.id),
    );
    if (lost) return { status: "done", object: lost };

    const attemptedAt = clock.now();
    await save({ attemptedAt });
    return sendWrite(write, keyed(attemptedAt));
  }
  await save({ checkAt: addSeconds(clock.now(), retrySeconds) });
  const resumed = row.attemptedAt && (await resumeWrite(clock, write, keyed(row.attemptedAt), () => true));
  const outcome = resumed && resumed.status !== "lapsed" ? resumed : await sendFirst();
  if (outcome.status === "not_run") await save({ attemptedAt: null });
  if (outcome.status === "not_run" || outcome.status === "unknown") throw outcome.error;

  await transact(async (tx) => {
    const change = outcome.status === "done" ? outcome.object : undefined;
    await updateRow(tx, creditWithdrawals, id, { checkAt: null, stripeTransactionId: change?.id ?? null });
    await clearNotices(tx, ["stripe_credit_spent"], orderId);
    if (change && change.owed.amountMinor <= 0n) return;
    const message =
      outcome.status === "done"
        ? `The money of ${orderId} went back after its credit at Stripe was spent. ${stripeCustomerId} owes ${formatMoney(outcome.object.owed)}, which Stripe adds to their next invoice.`
        : `The balance of ${stripeCustomerId} has to change by ${formatMoney(amount)} for ${orderId}, and Stripe refused: ${outcome.error.message}`;
    await raiseNotice(tx, "stripe_credit_spent", orderId, message);
  });
}
