import * as api from "@moneyspine/contract/api";
import { sellerEarnings } from "@moneyspine/db";
import { formatMoney, least, money } from "@moneyspine/money";
import { and, eq, gt, lte, sql } from "drizzle-orm";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { matches } from "../../platform/database/paging.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import { describeError, isOutage } from "../../platform/failures.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import { readBalance } from "../../stripe/balance.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { isReachable, linked, refreshAccount } from "../accounts/account.ts";
import { isPayable, sellerBalances, unsettledEarnings } from "../earnings/earning.ts";
import { readSeller, sellerView, type Seller } from "../sellers/seller.ts";
import { finishUnanswered, sendTransfer } from "../transfers/send.ts";
import { syncEarning } from "../transfers/sync.ts";
import { netDebts, planTransfer } from "./plan.ts";

type Result = z.output<typeof api.PayoutResult>;
type Hold = Pick<Result, "hold_reason" | "detail">;

const held = (reason: Result["hold_reason"], detail: string | null = null): Hold => ({ hold_reason: reason, detail });

/** One transfer from the charge and one from the balance. */
const transfersPerEarning = 2;

/** Transfers what is released, seller by seller. One seller's trouble is their result, and stops nobody else. */
export async function runPayouts(
  payments: Payments,
  { sellerId, dryRun }: { sellerId?: string | undefined; dryRun: boolean },
): Promise<Result[]> {
  const { db, clock, log } = payments;
  const owed = await db
    .selectDistinct({ id: sellerEarnings.sellerId, currency: sellerEarnings.currency })
    .from(sellerEarnings)
    .where(
      and(
        matches(sellerEarnings.sellerId, sellerId),
        sql`${sellerEarnings.dueMinor} <> 0`,
        gt(sellerEarnings.dueMinor, 0n),
        lte(sellerEarnings.releaseAt, clock.now()),
        eq(sellerEarnings.awaitsDestinationTransfer, false),
      ),
    )
    .orderBy(sellerEarnings.sellerId, sellerEarnings.currency);

  const results: Result[] = [];
  for (const { id, currency } of owed) {
    const seller = await readSeller(db, id);
    const result = {
      seller: seller.externalId,
      currency,
      payable_minor: await payableMinor(payments, id, currency),
      transferred_minor: 0n,
    };
    const paying = dryRun
      ? whyHeld(payments, seller, currency)
      : withLeasedTransactions(payments, id, (transact) => paySeller(payments, transact, seller, result));
    const hold = await paying.catch((error: unknown) => {
      log.warn({ error, subject_id: id }, "a seller was left for a later run");
      return held(isOutage(error) ? "unanswered" : "refused", describeError(error));
    });
    results.push({ ...result, ...hold });
  }
  return results;
}

async function payableMinor({ db, clock }: Runtime, sellerId: string, currency: string): Promise<bigint> {
  const balance = (await sellerBalances(db, sellerId, clock.now())).find(
    (candidate) => candidate.currency === currency,
  );
  return balance ? balance.released_minor - least(balance.released_minor, balance.debt_minor) : 0n;
}

async function whyHeld(runtime: Runtime, seller: Seller, currency: string): Promise<Hold> {
  if (seller.payoutsPaused) return held("paused");
  const amountMinor = await payableMinor(runtime, seller.id, currency);
  const own = sellerView(seller).payout_minimums.find((minimum) => minimum.currency === currency)?.amount_minor;
  const minimumMinor = own ?? runtime.settings.PAYOUT_MINIMUMS[currency] ?? 0n;
  if (amountMinor === 0n) return held("in_debt");
  if (amountMinor < minimumMinor)
    return held("below_minimum", `The minimum is ${formatMoney(money(minimumMinor, currency))}.`);

  const account = seller.stripeAccountId === null ? undefined : await refreshAccount(runtime, linked(seller));
  if (!account?.canReceive) return held("not_ready", account?.disabledReason);
  if (!isReachable(runtime, account)) return held("unreachable", `Stripe makes no transfers to ${account.country}.`);
  // A transfer would vanish into the hole, and the seller would see nothing of it.
  const overdrawn = (await readBalance(runtime, linked(seller).stripeAccountId)).find(
    (funds) => funds.amountMinor < 0n,
  );
  return overdrawn ? held("negative_balance", `Their Stripe balance is ${formatMoney(overdrawn)}.`) : held(null);
}

/** Runs under the seller's lease, and adds each transfer to `result` as it is made. */
async function paySeller(
  payments: Payments,
  transact: Transact,
  seller: Seller,
  result: Pick<Result, "currency" | "payable_minor" | "transferred_minor">,
): Promise<Hold> {
  const { db, clock } = payments;
  const { currency } = result;
  await finishUnanswered(payments, transact, seller.id);

  const inPlay = async () =>
    (await unsettledEarnings(db, seller.id, currency)).filter(
      (earning) => earning.dueMinor < 0n || isPayable(earning, clock.now()),
    );
  if ((await inPlay()).every((earning) => earning.dueMinor < 0n)) return held(null);
  let hold = await whyHeld(payments, seller, currency);
  if (hold.hold_reason === null || hold.hold_reason === "in_debt") {
    for (const earning of await inPlay()) {
      await syncEarning(payments, earning);
      // Renews the lease, which a seller with many orders would otherwise outlast.
      await transact(async () => {});
    }
    await transact((tx) => netDebts(tx, seller.id, currency));
    // Reading again may have brought a refund to light.
    const leftMinor = await payableMinor(payments, seller.id, currency);
    if (leftMinor !== result.payable_minor) hold = await whyHeld(payments, seller, currency);
    result.payable_minor = leftMinor;
  }

  for (const { id } of hold.hold_reason ? [] : await inPlay()) {
    for (let sent = 0; sent < transfersPerEarning; sent++) {
      const planned = await transact((tx) => planTransfer(payments, tx, id, linked(seller).stripeAccountId));
      const transfer = planned && (await sendTransfer(payments, transact, planned));
      if (transfer?.state === "refused") hold = held("refused", transfer.failureMessage);
      if (transfer?.state !== "succeeded") break;
      result.transferred_minor += transfer.amountMinor;
    }
  }

  const needsPerson = ["refused", "unreachable", "negative_balance"].includes(hold.hold_reason ?? "");
  const subject = `${seller.id}:${currency}`;
  await transact((tx) =>
    needsPerson
      ? raiseNotice(tx, "payout_held", subject, `${seller.id} could not be paid in full. ${hold.detail}`)
      : clearNotices(tx, ["payout_held"], subject),
  );
  return hold;
}
