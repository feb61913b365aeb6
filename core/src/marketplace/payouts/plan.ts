import { balanceTransactions, refunds, sellerEarnings, transfers } from "@moneyspine/db";
import { least, money, negate, shareHalfUp, sumOver, takeInOrder, totalOf, type Money } from "@moneyspine/money";
import { and, eq, inArray, isNull, lt, or } from "drizzle-orm";
import { platformBalances } from "../../ledger/balances/balances.ts";
import { paymentsOf, settlingPayment } from "../../orders/payment.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { lockName, type Tx } from "../../platform/database/transaction.ts";
import { findRefund } from "../../refunds/refund.ts";
import { roundDownToStep } from "../../stripe/amounts.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { earningsWhere, isDebt, isPayable, ofSellerIn, totalDueMinor } from "../earnings/balances.ts";
import { lockEarning, updateEarning, type Earning } from "../earnings/earning.ts";
import { gatherRemainders } from "../earnings/remainders.ts";
import { readSeller } from "../sellers/seller.ts";
import type { Transfer } from "../transfers/book.ts";
import { requestTransfer } from "../transfers/send.ts";

/** Pays a seller's debts from their released earnings, oldest first. It moves nothing in the ledger, where both are one account. */
export async function netDebts(tx: Tx, sellerId: string, currency: string): Promise<void> {
  const own = ofSellerIn(sellerId, currency);
  if ((await totalDueMinor(tx, and(own, isDebt))) === 0n) return;
  const earnings = await earningsWhere(tx, or(and(own, isDebt), and(own, isPayable(tx.now)))).for("no key update");
  const debts: Earning[] = [];
  for (const earning of earnings)
    if (earning.dueMinor < 0n && !(await isBeingRefunded(tx, earning))) debts.push(earning);
  const paying = takeInOrder(-sumOver(debts, (debt) => debt.dueMinor), earnings, ({ dueMinor }) =>
    dueMinor > 0n ? dueMinor : 0n,
  );
  const paid = takeInOrder(totalOf(paying), debts, (debt) => -debt.dueMinor);
  for (const { item, amountMinor } of paying)
    await updateEarning(tx, item.id, { nettedMinor: item.nettedMinor + amountMinor });
  for (const { item, amountMinor } of paid)
    await updateEarning(tx, item.id, { nettedMinor: item.nettedMinor - amountMinor });
}

/** A refund that is still to be sent may reverse the transfer by itself, and the debt must not be taken twice. */
export async function isBeingRefunded(db: Queries, { orderId }: Earning): Promise<boolean> {
  if (orderId === null) return false;
  const unsent = await findRefund(db, and(eq(refunds.orderId, orderId), eq(refunds.state, "requested")));
  return (
    unsent !== undefined ||
    (await paymentsOf(db, orderId)).some((payment) => payment.unappliedReason !== null && payment.resolveAt !== null)
  );
}

/** What may be transferred of a locked earning: what is due and released, as far as the seller's debts leave room. */
async function transferableMinor(tx: Tx, earning: Earning): Promise<bigint> {
  const dueMinor = await totalDueMinor(tx, and(eq(sellerEarnings.id, earning.id), isPayable(tx.now)));
  if (dueMinor === 0n || (await readSeller(tx, earning.sellerId)).payoutsPaused) return 0n;
  const own = ofSellerIn(earning.sellerId, earning.currency);
  const debtMinor = -(await totalDueMinor(tx, and(own, isDebt)));
  return debtMinor === 0n
    ? dueMinor
    : least(dueMinor, (await totalDueMinor(tx, and(own, isPayable(tx.now)))) - debtMinor);
}

/**
 * The next transfer of an earning, or undefined if there is none to make. It names the order's charge for as much as
 * that can still cover, and converts at its rate. The rest takes a second transfer, from the available balance.
 */
export async function planTransfer(
  runtime: Runtime,
  tx: Tx,
  earningId: string,
  destination: string,
): Promise<Transfer | undefined> {
  const earning = await gatherRemainders(tx, await lockEarning(tx, earningId));
  const dueMinor = await transferableMinor(tx, earning);
  if (dueMinor <= 0n) return undefined;

  const ask = (amountMinor: bigint, settlement: Money, sourceChargeId: string | null) =>
    roundDownToStep(settlement) > 0n
      ? requestTransfer(runtime, tx, earning, destination, {
          type: "transfer",
          amountMinor: settlement.currency === earning.currency ? roundDownToStep(settlement) : amountMinor,
          settlementMinor: roundDownToStep(settlement),
          settlementCurrency: settlement.currency,
          sourceChargeId,
        })
      : undefined;
  const payment = earning.orderId === null ? undefined : await settlingPayment(tx, earning.orderId);
  if (payment?.provider !== "stripe") return ask(dueMinor, money(dueMinor, earning.currency), null);

  const chargeId = payment.providerChargeId;
  const transactions = await tx.select().from(balanceTransactions).where(eq(balanceTransactions.objectId, chargeId));
  const charge = transactions.find(({ amountMinor }) => amountMinor > 0n);
  const hasBounced = transactions.some(({ amountMinor }) => amountMinor < 0n);
  if (!charge) return undefined;
  const taken = await tx
    .select()
    .from(transfers)
    .where(and(eq(transfers.sourceChargeId, chargeId), inArray(transfers.state, ["requested", "succeeded"])));
  const converted = (amountMinor: bigint) => shareHalfUp(amountMinor, charge.amountMinor, charge.objectAmountMinor);
  const coveredMinor = least(dueMinor, payment.amountMinor - totalOf(taken));
  const roomMinor = charge.amountMinor - sumOver(taken, (transfer) => transfer.settlementMinor);

  if (coveredMinor > 0n && roomMinor > 0n && !hasBounced)
    return ask(coveredMinor, money(least(converted(coveredMinor), roomMinor), charge.currency), chargeId);
  // A destination charge settles in its seller's currency, of which Stripe's fees leave the platform short.
  const [settled, presented] = [money(converted(dueMinor), charge.currency), money(dueMinor, earning.currency)];
  const balances = await unclaimedBalances(tx);
  const isCovered = ({ currency, amountMinor }: Money) =>
    totalOf(balances.filter((part) => part.currency === currency)) >= amountMinor;
  return ask(dueMinor, [settled, presented].find(isCovered) ?? settled, null);
}

/** The parts of the platform's balance: what the ledger has, less what other sellers' transfers are about to take. */
async function unclaimedBalances(tx: Tx): Promise<Money[]> {
  lockName(tx, "stripe_balance");
  const claimed = await tx
    .select({ amountMinor: transfers.settlementMinor, currency: transfers.settlementCurrency })
    .from(transfers)
    .where(and(eq(transfers.state, "requested"), eq(transfers.type, "transfer"), isNull(transfers.sourceChargeId)));
  return [...(await platformBalances(tx, "stripe_balance")), ...claimed.map(negate)];
}

/** An earning that paid another order's debt and is then refunded hands that debt back, to where a transfer can be reversed. */
export async function undoNetting(tx: Tx, earningId: string): Promise<void> {
  const earning = await lockEarning(tx, earningId);
  if (earning.dueMinor >= 0n || earning.nettedMinor <= 0n) return;
  const { sellerId, currency, nettedMinor } = sellerEarnings;
  const relieved = await tx
    .select()
    .from(sellerEarnings)
    .where(and(eq(sellerId, earning.sellerId), eq(currency, earning.currency), lt(nettedMinor, 0n)))
    .orderBy(sellerEarnings.id)
    .for("no key update");

  const parts = takeInOrder(least(-earning.dueMinor, earning.nettedMinor), relieved, (other) => -other.nettedMinor);
  for (const { item, amountMinor } of parts)
    await updateEarning(tx, item.id, { nettedMinor: item.nettedMinor + amountMinor, checkAt: tx.now });
  await updateEarning(tx, earningId, { nettedMinor: earning.nettedMinor - totalOf(parts) });
}
