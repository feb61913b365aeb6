import { sellerEarnings } from "@moneyspine/db";
import { and, eq, type SQL } from "drizzle-orm";
import type { Payments } from "../../payments/context.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import { describeError, isOutage, Outage, ProviderOutage } from "../../platform/failures.ts";
import { Busy } from "../../platform/leases/lease.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import { linked } from "../accounts/account.ts";
import { isDebt, isReleased, ofSellerIn } from "../earnings/balances.ts";
import { readEarning, updateEarning } from "../earnings/earning.ts";
import type { Seller } from "../sellers/seller.ts";
import { finishUnanswered, sendTransfer } from "../transfers/send.ts";
import { syncEarning } from "../transfers/sync.ts";
import { held, isAllHeld, payableMinor, whyHeld, type Hold, type PayoutResult } from "./holds.ts";
import { netDebts, planTransfer } from "./plan.ts";

/** One transfer from the charge and one from the balance. */
const transfersPerEarning = 2;

/** So many in a row are Stripe's trouble, and no one order's. */
const maxOutagesInARow = 3;

/** Runs under the seller's lease, and adds each transfer to `result` as it is made. */
export async function paySeller(
  payments: Payments,
  transact: Transact,
  seller: Seller,
  result: Pick<PayoutResult, "currency" | "payable_minor" | "transferred_minor">,
): Promise<Hold> {
  const { db, clock } = payments;
  const { currency } = result;
  const idsOf = async (where: SQL) =>
    (await idsWhere(db, sellerEarnings.id, and(ofSellerIn(seller.id, currency), where))).toSorted();
  await finishUnanswered(payments, transact, seller.id);
  const released = await idsOf(isReleased(clock.now()));
  if (released.length === 0) return held(null);

  let hold = await whyHeld(payments, seller, currency);
  let unread = held(null);
  if (
    hold.hold_reason === null ||
    hold.hold_reason === "in_debt" ||
    (hold.hold_reason === "below_minimum" && (await idsOf(eq(sellerEarnings.unreadable, true))).length > 0)
  ) {
    unread = await readAgain(payments, transact, [...(await idsOf(isDebt)), ...released]);
    await transact((tx) => netDebts(tx, seller.id, currency));
    // Reading again may have brought a refund to light.
    const leftMinor = await payableMinor(payments, seller.id, currency);
    if (leftMinor !== result.payable_minor) hold = await whyHeld(payments, seller, currency);
    result.payable_minor = leftMinor;
  }

  for (const id of hold.hold_reason || result.payable_minor === 0n ? [] : released) {
    for (let sent = 0; sent < transfersPerEarning; sent++) {
      const planned = await transact(async (tx) => {
        if (await isAllHeld(tx)) throw new Outage("Payouts were held in the middle of the run");
        return planTransfer(payments, tx, id, linked(seller).stripeAccountId);
      });
      const transfer = planned && (await sendTransfer(payments, transact, planned));
      if (transfer?.state === "refused") hold = held("refused", transfer.failureMessage);
      if (transfer?.state !== "succeeded") break;
      result.transferred_minor += transfer.amountMinor;
    }
  }
  return hold.hold_reason ? hold : unread;
}

/** Reads each earning's charge and transfers at Stripe. One that cannot be read is held, and holds no other. */
async function readAgain(payments: Payments, transact: Transact, earningIds: readonly string[]): Promise<Hold> {
  let hold = held(null);
  let outagesInARow = 0;
  for (const id of earningIds) {
    const earning = await readEarning(payments.db, id);
    const failure = await syncEarning(payments, earning).then(
      () => undefined,
      (error: unknown) => ({ error }),
    );
    const isUnanswered = isOutage(failure?.error);
    // One that failed before says nothing new of Stripe. If it counted, a few such would hold the seller for good.
    if (!isUnanswered) outagesInARow = 0;
    else if (!earning.unreadable) outagesInARow += 1;
    const isTurnedAway = failure?.error instanceof ProviderOutage && !failure.error.mayHaveRun;
    if (failure && (isTurnedAway || outagesInARow === maxOutagesInARow)) throw failure.error;

    const subject = earning.orderId ?? id;
    const message =
      failure &&
      `${subject} cannot be read at Stripe, so ${earning.sellerId} is not paid for it. ${describeError(failure.error)}`;
    // This also renews the lease, which a seller with many orders would otherwise outlast.
    await transact(async (tx) => {
      if (earning.unreadable !== Boolean(failure)) await updateEarning(tx, id, { unreadable: Boolean(failure) });
      if (message && !(failure.error instanceof Busy)) await raiseNotice(tx, "payout_held", subject, message);
      else if (earning.unreadable) await clearNotices(tx, ["payout_held"], subject);
    });
    if (message && hold.hold_reason !== "unanswered") hold = held(isUnanswered ? "unanswered" : "unreadable", message);
  }
  return hold;
}
