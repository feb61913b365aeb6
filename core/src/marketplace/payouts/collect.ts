import { disputes } from "@moneyspine/db";
import { least, money, shareHalfUp, type Money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { ProviderRefusal } from "../../platform/failures.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { roundDownToStep, roundUpToStep } from "../../stripe/amounts.ts";
import { readBalance } from "../../stripe/balance.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { findTransferOrigin } from "../../stripe/transfers.ts";
import { findAccount, formerAccountIds, isReachable, type PayoutAccount } from "../accounts/account.ts";
import { lockEarning, readEarning, updateEarning, type Earning } from "../earnings/earning.ts";
import { readSeller } from "../sellers/seller.ts";
import { remainderOf, transfersOf, type Transfer } from "../transfers/book.ts";
import { finishUnanswered, requestTransfer, sendTransfer } from "../transfers/send.ts";
import { syncEarning } from "../transfers/sync.ts";
import { whyAllHeld } from "./holds.ts";
import { isBeingRefunded, undoNetting } from "./plan.ts";

const retrySeconds = 6 * hourSeconds;
const maxReversalsPerTry = 10;

/** Takes back what a seller was sent beyond their due, as far as their balance allows. The rest waits, or is netted. */
export async function checkEarning(payments: Payments, earningId: string): Promise<void> {
  const { db, transact } = payments;
  const putOff = (seconds: number) =>
    transact((tx) => updateEarning(tx, earningId, { checkAt: addSeconds(tx.now, seconds) }));
  await transact((tx) => undoNetting(tx, earningId));
  const before = await putOff(2 * minuteSeconds);
  const wasBeingRefunded = await isBeingRefunded(db, before);
  await syncEarning(payments, before);

  // A refund that overlapped the snapshot may have made a reversal that it lacks.
  const earning = await readEarning(db, earningId);
  if (wasBeingRefunded || earning.awaitsDestinationTransfer || (await isBeingRefunded(db, earning))) return;
  if (earning.earnedMinor !== before.earnedMinor) return;
  const account = await findAccount(db, earning.sellerId);
  if (earning.dueMinor < 0n && account && !(await mustAwaitLoss(payments, earning, account))) {
    // A hold leaves it due again in two minutes.
    if ((await whyAllHeld(payments)).hold_reason) return;
    await reverseDebt(payments, earning);
  }

  await transact(async (tx) => {
    const { dueMinor } = await lockEarning(tx, earningId);
    await updateEarning(tx, earningId, { checkAt: dueMinor < 0n ? addSeconds(tx.now, retrySeconds) : null });
  });
}

/** Money taken from a seller whom no transfer can reach could not be given back after a win. */
async function mustAwaitLoss(payments: Payments, { orderId }: Earning, account: PayoutAccount): Promise<boolean> {
  if (orderId === null || isReachable(payments, account)) return false;
  return (
    (await idsWhere(payments.db, disputes.id, and(eq(disputes.orderId, orderId), eq(disputes.state, "open")))).length >
    0
  );
}

async function reverseDebt(payments: Payments, seen: Earning): Promise<void> {
  const { id, sellerId } = seen;

  await withLeasedTransactions(payments, sellerId, async (transact) => {
    await finishUnanswered(payments, transact, sellerId);
    let refusals = 0;
    for (
      let reversals = 0;
      reversals < maxReversalsPerTry && (await readEarning(payments.db, id)).dueMinor < 0n;
      reversals++
    ) {
      const parent = reversibleTransfer(await transfersOf(payments.db, id));
      const accountId = parent && (await accountOfTransfer(payments, parent));
      if (!accountId) return;
      // An account that has been closed shows no balance. Stripe is asked once for all of it.
      const funds = await readBalance(payments, accountId).catch((error: unknown) => {
        if (!(error instanceof ProviderRefusal)) throw error;
        return [money(parent.settlementMinor, parent.settlementCurrency)];
      });
      const reversal = await transact((tx) =>
        planReversal(payments, tx, seen, { destination: accountId, funds, refusals }),
      );
      if (!reversal) return;
      if ((await sendTransfer(payments, transact, reversal)).state !== "succeeded") refusals += 1;
    }
  });
}

const reversibleTransfer = (all: readonly Transfer[]) =>
  all.findLast((row) => row.type === "transfer" && row.providerId !== null && remainderOf(row, all).amountMinor > 0n);

/** The account that a transfer went to. Only for a seller who has had several does Stripe have to say. */
async function accountOfTransfer(
  runtime: Runtime,
  { sellerId, providerId }: Transfer,
): Promise<string | null | undefined> {
  if (providerId && (await formerAccountIds(runtime.db, sellerId)).length > 0)
    return (await findTransferOrigin(runtime, providerId))?.accountId;
  return (await readSeller(runtime.db, sellerId)).stripeAccountId;
}

async function planReversal(
  runtime: Runtime,
  tx: Tx,
  { id: earningId, earnedMinor }: Earning,
  { destination, funds, refusals }: { destination: string; funds: readonly Money[]; refusals: number },
): Promise<Transfer | undefined> {
  const earning = await lockEarning(tx, earningId);
  if (earning.earnedMinor !== earnedMinor) return undefined;
  const all = await transfersOf(tx, earningId);
  const parent = reversibleTransfer(all);
  if (!parent?.providerId || earning.dueMinor >= 0n || (await isBeingRefunded(tx, earning))) return undefined;

  const left = remainderOf(parent, all);
  const wantedMinor = least(-earning.dueMinor, left.amountMinor);
  const wantedSettlementMinor = shareHalfUp(left.settlementMinor, wantedMinor, left.amountMinor);
  // Funds in another currency give no figure to go by. Then Stripe decides, and each refusal halves what is asked.
  const holdsOther = funds.some(
    ({ currency, amountMinor }) => currency !== parent.settlementCurrency && amountMinor > 0n,
  );
  const hasMinor =
    refusals > 0 ? 0n : (funds.find(({ currency }) => currency === parent.settlementCurrency)?.amountMinor ?? 0n);
  // Up to a whole step, since a remainder that we owe joins their next transfer, and one that they owe may never come.
  const fullMinor = least(roundUpToStep(money(wantedSettlementMinor, parent.settlementCurrency)), left.settlementMinor);
  const askedMinor = holdsOther ? fullMinor >> BigInt(refusals) : least(fullMinor, hasMinor);
  const settlementMinor = roundDownToStep(money(askedMinor, parent.settlementCurrency));
  if (settlementMinor <= 0n) return undefined;

  const amountMinor =
    settlementMinor === wantedSettlementMinor
      ? wantedMinor
      : shareHalfUp(left.amountMinor, settlementMinor, left.settlementMinor);
  return requestTransfer(runtime, tx, earning, destination, {
    type: "reversal",
    parentProviderId: parent.providerId,
    amountMinor,
    settlementMinor,
    settlementCurrency: parent.settlementCurrency,
  });
}
