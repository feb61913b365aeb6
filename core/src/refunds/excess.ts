import { refunds, seizedCredits, walletCredits } from "@moneyspine/db";
import { least, money, sumOver, takeInOrder, totalOf } from "@moneyspine/money";
import { and, eq, gt, sql } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { credit, debit, type Leg } from "../ledger/posting/legs.ts";
import type { Order } from "../orders/order.ts";
import type { Payment } from "../orders/payment.ts";
import type { Payments } from "../payments/context.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { addCredit, readCredits, spendingOrder } from "../wallet/credits.ts";
import { seizeCredit, takeCredit } from "../wallet/take.ts";
import { findRefund } from "./refund.ts";

/** The refund that made credit of a mistyped bank transfer. That credit goes first, or granted credit would become bought. */
async function mistakenRefundId(tx: Tx, { id, provider }: Payment): Promise<string | undefined> {
  if (provider !== "manual") return undefined;
  const madeCredit = and(eq(refunds.paymentId, id), gt(refunds.walletMinor, 0n), eq(refunds.restoredMinor, 0n));
  return (await findRefund(tx, madeCredit))?.id;
}

/** What a correction has added to a top-up, and has not gone back. It is credit that no line of the order holds. */
export async function creditedSurplusMinor(
  { kinds }: Payments,
  db: Queries,
  order: Order,
  payment: Payment | undefined,
): Promise<bigint> {
  if (payment?.provider !== "manual" || !order.lines.every(({ kind }) => kinds[kind].takesAnyAmount)) return 0n;
  const made = await db.select().from(refunds).where(eq(refunds.paymentId, payment.id));
  const creditedMinor = sumOver(made, (refund) => refund.walletMinor);
  return creditedMinor - least(creditedMinor, payment.excessMinor);
}

/**
 * Takes an excess from the payment's debtor, and remembers which credit paid. Without a debtor it is our loss.
 * One that is not `forced` is refused beyond the bought credit that is available.
 */
export async function chargeExcess(
  tx: Tx,
  payment: Payment,
  amountMinor: bigint,
  { forced }: { forced: boolean },
): Promise<Leg[]> {
  const { id: paymentId, debtorId: customerId, currency } = payment;
  if (!customerId || amountMinor === 0n) return [debit(accounts.disputeLosses, money(amountMinor, currency))];

  const before = await readCredits(tx, customerId, currency);
  const wallet = { customerId, currency };
  const taking = { amountMinor, sourceId: await mistakenRefundId(tx, payment) };
  const legs = forced ? await seizeCredit(tx, wallet, taking) : [await takeCredit(tx, wallet, taking)];
  const after = await readCredits(tx, customerId, currency);
  for (const { id: creditId, remainingMinor } of before) {
    const takenMinor = remainingMinor - (after.find(({ id }) => id === creditId)?.remainingMinor ?? 0n);
    if (takenMinor === 0n) continue;
    await tx
      .insert(seizedCredits)
      .values({ paymentId, creditId, amountMinor: takenMinor })
      .onConflictDoUpdate({
        target: [seizedCredits.paymentId, seizedCredits.creditId],
        set: { amountMinor: sql`${seizedCredits.amountMinor} + excluded.amount_minor` },
      });
  }
  return legs;
}

/** Undoes that much of a payment's excess: first what became debt, then the credit, each on the terms that it had. */
export async function undoExcess(tx: Tx, payment: Payment, amountMinor: bigint, sourceId: string): Promise<Leg> {
  const { debtorId: customerId, currency } = payment;
  if (!customerId || amountMinor === 0n) return credit(accounts.disputeLosses, money(amountMinor, currency));

  const ofPayment = eq(seizedCredits.paymentId, payment.id);
  const { id, origin, expiresAt } = walletCredits;
  const seized = await tx
    .select({ id, origin, expiresAt, sourceId: walletCredits.sourceId, amountMinor: seizedCredits.amountMinor })
    .from(seizedCredits)
    .innerJoin(walletCredits, eq(id, seizedCredits.creditId))
    .where(ofPayment)
    .orderBy(...spendingOrder);
  const debtMinor = least(amountMinor, payment.excessMinor - totalOf(seized));
  const parts = takeInOrder(amountMinor - debtMinor, seized.toReversed(), (each) => each.amountMinor);
  for (const { item, amountMinor: backMinor } of parts) {
    await tx
      .update(seizedCredits)
      .set({ amountMinor: item.amountMinor - backMinor })
      .where(and(ofPayment, eq(seizedCredits.creditId, item.id)));
  }

  // The debt's part goes by way of the wallet too. As the newest credit, it pays the debt if that is still there.
  return addCredit(tx, { customerId, currency }, [
    ...parts.map(({ item, amountMinor: backMinor }) => ({
      amountMinor: backMinor,
      origin: item.origin,
      expiresAt: item.expiresAt,
      sourceId: item.sourceId,
    })),
    { amountMinor: debtMinor, origin: "bought", expiresAt: null, sourceId },
  ]);
}
