import { Refusal } from "@moneyspine/contract";
import { sellerAdjustments, sellerEarnings, transfers } from "@moneyspine/db";
import { formatMoney, least, money, negate, sumOver, takeInOrder, type Money } from "@moneyspine/money";
import { and, eq, gte, sql, type SQL } from "drizzle-orm";
import { accounts, type Account } from "../../ledger/accounts/chart.ts";
import { signedLeg } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import { audit, moneyOut } from "../../platform/audit/record.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { clearNotices } from "../../platform/notices/notice.ts";
import { earningsWhere, isDebt, ofSellerIn } from "./balances.ts";
import { addEarning, updateEarning, type Earning } from "./earning.ts";

type Adjustment = Pick<typeof sellerAdjustments.$inferInsert, "type" | "amountMinor" | "reason">;

interface Operator {
  actor: string;
  reason: string;
}

/** The earning that holds all that belongs to no order. It is locked, and made if this is the first such thing. */
const openOwnEarning = (tx: Tx, sellerId: string, currency: string) =>
  addEarning(tx, { sellerId, orderId: null, currency }, 0n, { releaseAt: tx.now });

/** Changes a locked earning and the seller's account together. `against` is the other side of the entry. */
async function bookAdjustment(tx: Tx, earning: Earning, adjustment: Adjustment, against: Account): Promise<Earning> {
  const { id: earningId, sellerId, currency } = earning;
  const id = tx.newId("adj");
  const amount = money(adjustment.amountMinor, currency);
  await tx.insert(sellerAdjustments).values({ id, earningId, currency, ...adjustment, createdAt: tx.now });
  await post(tx, { type: adjustment.type, reference: { type: "seller_adjustment", id }, effectiveAt: tx.now }, [
    signedLeg(against, amount),
    signedLeg(accounts.sellerPayable(sellerId), negate(amount)),
  ]);
  return updateEarning(tx, earningId, { earnedMinor: earning.earnedMinor + amount.amountMinor });
}

async function adjustedMinor(db: Queries, earningId: string, among?: SQL): Promise<bigint> {
  const where = and(eq(sellerAdjustments.earningId, earningId), among);
  return one(
    await db
      .select({ minor: sumMinor(sellerAdjustments.amountMinor) })
      .from(sellerAdjustments)
      .where(where),
  ).minor;
}

/** Books what stood between the platform and a seller before the move. The same amount again changes nothing. */
export async function loadSellerBalance(tx: Tx, sellerId: string, amount: Money, actor: string): Promise<void> {
  const { id, earnedMinor } = await openOwnEarning(tx, sellerId, amount.currency);
  const loadedMinor = earnedMinor - (await adjustedMinor(tx, id));
  if (loadedMinor === amount.amountMinor) return;
  if (loadedMinor !== 0n)
    throw Refusal.ofField(
      "idempotency_key_reused",
      "amount_minor",
      "differs from the balance that was loaded before; make an adjustment",
    );
  await updateEarning(tx, id, { earnedMinor: earnedMinor + amount.amountMinor });
  await post(tx, { type: "opening_balance", reference: { type: "earning", id }, effectiveAt: tx.now }, [
    signedLeg(accounts.openingBalance, amount),
    signedLeg(accounts.sellerPayable(sellerId), negate(amount)),
  ]);
  await audit(tx, { actor, action: "seller.opened", subjectId: sellerId, money: moneyOut(amount) });
}

/** A bonus is released at once. A penalty is a debt, which later earnings pay. */
export async function adjustSellerBalance(
  tx: Tx,
  sellerId: string,
  { amountMinor, currency }: Money,
  against: Account,
  operator: Operator,
): Promise<Earning> {
  const earning = await openOwnEarning(tx, sellerId, currency);
  const adjusted = await bookAdjustment(
    tx,
    earning,
    { type: "seller_adjustment", amountMinor, reason: operator.reason },
    against,
  );
  await audit(tx, {
    ...operator,
    action: "seller.adjusted",
    subjectId: sellerId,
    money: moneyOut({ amountMinor, currency }),
  });
  return adjusted;
}

/** Locks these earnings, and refuses while Stripe may be moving money on one of the seller's. */
async function lockSettled(tx: Tx, sellerId: string, where: SQL | undefined): Promise<Earning[]> {
  const earnings = await earningsWhere(tx, where).for("no key update");
  await assertNoUnansweredTransfer(tx, sellerId);
  return earnings;
}

export async function assertNoUnansweredTransfer(db: Queries, sellerId: string): Promise<void> {
  const [id] = await idsWhere(
    db,
    transfers.id,
    and(eq(transfers.sellerId, sellerId), eq(transfers.state, "requested")),
  );
  if (id)
    throw new Refusal(
      "transfer_unanswered",
      `Stripe has not answered ${id}. Wait for it, or pause the seller so that it is given up.`,
    );
}

const moreThanOwed = (amount: Money) =>
  Refusal.ofField("more_than_owed", "amount_minor", `is more than the ${formatMoney(amount)} that is owed`);

/** Pays the seller's oldest earnings, held ones too, or one order's. Otherwise a payout run would pay them again. */
export async function recordOutsidePayout(
  tx: Tx,
  sellerId: string,
  { amountMinor, currency }: Money,
  orderId: string | undefined,
  operator: Operator,
): Promise<void> {
  const own = ofSellerIn(sellerId, currency);
  const unsettled = await lockSettled(
    tx,
    sellerId,
    and(own, sql`${sellerEarnings.dueMinor} <> 0`, eq(sellerEarnings.awaitsDestinationTransfer, false)),
  );
  const owed = unsettled.filter((earning) => earning.dueMinor > 0n && (!orderId || earning.orderId === orderId));
  const dueOf = (earning: Earning) => earning.dueMinor;
  // Their debts count too, as they do in a payout run.
  const mostMinor = least(sumOver(owed, dueOf), sumOver(unsettled, dueOf));
  if (amountMinor > mostMinor) throw moreThanOwed(money(mostMinor > 0n ? mostMinor : 0n, currency));
  const paid = takeInOrder(amountMinor, owed, dueOf);

  // Each part is booked on the earning that it paid, so that a later debt of that order, and its write-off, stay there.
  for (const { item, amountMinor: partMinor } of paid) {
    await bookAdjustment(
      tx,
      item,
      { type: "seller_paid_outside", amountMinor: -partMinor, reason: operator.reason },
      accounts.bank,
    );
    if (item.unreadable && partMinor === item.dueMinor)
      await clearNotices(tx, ["payout_held"], item.orderId ?? item.id);
  }
  await audit(tx, {
    ...operator,
    action: "seller.paid_outside",
    subjectId: sellerId,
    money: moneyOut({ amountMinor, currency }),
  });
}

/** Gives up a debt, oldest part first, at the platform's cost. Without an amount it gives up all of it. */
export async function writeOffSellerDebt(
  tx: Tx,
  sellerId: string,
  currency: string,
  askedMinor: bigint | undefined,
  operator: Operator,
): Promise<void> {
  const debts = await lockSettled(tx, sellerId, and(ofSellerIn(sellerId, currency), isDebt));
  const debtMinor = -sumOver(debts, (debt) => debt.dueMinor);
  if (debtMinor === 0n) throw new Refusal("more_than_owed", `The seller has no debt in ${currency}.`);
  if (askedMinor !== undefined && askedMinor > debtMinor) throw moreThanOwed(money(debtMinor, currency));
  for (const { item, amountMinor } of takeInOrder(askedMinor ?? debtMinor, debts, (debt) => -debt.dueMinor))
    await bookAdjustment(
      tx,
      item,
      { type: "seller_write_off", amountMinor, reason: operator.reason },
      accounts.adjustments,
    );
  await audit(tx, {
    ...operator,
    action: "seller.debt_written_off",
    subjectId: sellerId,
    money: moneyOut(money(askedMinor ?? debtMinor, currency)),
  });
}

/**
 * A seller whose debt was written off kept the money. If the order then comes good, that undoes the write-off first.
 * `since` is when the debt that has ended arose, if that is known. An earlier write-off was for another, and stands.
 */
export async function recoverWriteOff(tx: Tx, earning: Earning, since?: Date): Promise<Earning> {
  if (earning.dueMinor <= 0n) return earning;
  const writeOffs = and(
    eq(sellerAdjustments.type, "seller_write_off"),
    since && gte(sellerAdjustments.createdAt, since),
  );
  const amountMinor = least(earning.dueMinor, await adjustedMinor(tx, earning.id, writeOffs));
  if (amountMinor <= 0n) return earning;
  return bookAdjustment(
    tx,
    earning,
    { type: "seller_write_off", amountMinor: -amountMinor, reason: "The debt that was written off has ended" },
    accounts.adjustments,
  );
}
