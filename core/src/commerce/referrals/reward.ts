import { referralRewards, referrals } from "@moneyspine/db";
import { money, totalOf } from "@moneyspine/money";
import { and, eq, isNull } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { signedLeg, type Leg } from "../../ledger/posting/legs.ts";
import type { OrderHook } from "../../orders/hook.ts";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import { isErased, lockCustomer } from "../../platform/customers/customer.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { addCredit, readCredits, type Wallet } from "../../wallet/credits.ts";
import { postAndCollect } from "../../wallet/debt.ts";
import { reclaimExpired } from "../../wallet/expire.ts";
import { takeFreeAndHeld } from "../../wallet/take.ts";
import { isRewarded } from "./attribute.ts";

type Referral = typeof referrals.$inferSelect;

/** Books both sides' credit against promotions. Negative legs give it. */
function book(
  tx: Tx,
  type: "referral_reward" | "referral_taken_back",
  currency: string,
  legs: readonly Leg[],
): Promise<void> {
  const cost = signedLeg(accounts.promotions, money(-totalOf(legs), currency));
  return postAndCollect(tx, { type, reference: { type: "wallet", id: tx.newId("rwd") }, effectiveAt: tx.now }, [
    ...legs,
    cost,
  ]);
}

async function give(
  tx: Tx,
  { id: sourceId, inviterId, inviteeId, expiresAt }: Referral,
  currency: string,
  inviterMinor: bigint,
  inviteeMinor: bigint,
): Promise<void> {
  const grant = (customerId: string, amountMinor: bigint) =>
    addCredit(tx, { customerId, currency }, [{ amountMinor, origin: "granted", expiresAt, sourceId }]);
  await book(tx, "referral_reward", currency, [
    await grant(inviterId, inviterMinor),
    await grant(inviteeId, inviteeMinor),
  ]);
}

/** Takes the reward's own credit first, then any other, held or not. What is not there is let go, and is no debt. */
async function takeBack(tx: Tx, wallet: Wallet, sourceId: string, rewardMinor: bigint): Promise<Leg> {
  const reclaimedMinor = await reclaimExpired(tx, wallet.customerId, sourceId, rewardMinor);
  const credits = (await readCredits(tx, wallet.customerId, wallet.currency)).toSorted(
    (left, right) => Number(right.sourceId === sourceId) - Number(left.sourceId === sourceId),
  );
  return takeFreeAndHeld(tx, wallet, rewardMinor - reclaimedMinor, credits);
}

const claimFirstOrder = prepared((db, { customerId, orderId }: Given<"customerId" | "orderId">) =>
  db
    .update(referrals)
    .set({ orderId })
    .where(and(eq(referrals.inviteeId, customerId), isNull(referrals.orderId)))
    .returning(),
);

// The inviter is locked after the invitee, out of turn. Two such orders can deadlock, and one is then retried.
export const referralHook: OrderHook = {
  async settled(tx, { id: orderId, customerId, currency, paidMinor, walletMinor, offsetMinor, lines }) {
    // A buyer can revoke a gift by themselves, and would keep whatever reward they had spent by then.
    if (customerId === null || paidMinor <= walletMinor + offsetMinor || one(lines).kind === "gift") return;
    const [referral] = await claimFirstOrder(tx, { customerId, orderId });
    const [terms] = referral
      ? await tx.select().from(referralRewards).where(eq(referralRewards.currency, currency))
      : [];
    if (!referral || !terms) return;

    lockCustomer(tx, referral.inviterId);
    const earlier = await idsWhere(tx, referrals.id, and(eq(referrals.inviterId, referral.inviterId), isRewarded));
    const hasHadEnough = terms.maxPerInviter !== null && earlier.length >= terms.maxPerInviter;
    const set = {
      inviterMinor: hasHadEnough || (await isErased(tx, referral.inviterId)) ? 0n : terms.inviterMinor,
      inviteeMinor: terms.inviteeMinor,
      expiresAt: terms.expiresInDays === null ? null : addSeconds(tx.now, terms.expiresInDays * daySeconds),
    };
    await tx.update(referrals).set(set).where(eq(referrals.id, referral.id));
    await give(tx, { ...referral, ...set }, currency, set.inviterMinor, set.inviteeMinor);
  },

  async linesChanged(tx, { id: orderId, currency, refundedMinor, disputedMinor }) {
    const [referral] = await tx.select().from(referrals).where(eq(referrals.orderId, orderId));
    const stands = refundedMinor + disputedMinor === 0n;
    if (!referral || stands === (referral.inviterTakenMinor === null)) return;
    const { id, inviterId, inviteeId } = referral;
    const save = (inviterTakenMinor: bigint | null, inviteeTakenMinor: bigint | null) =>
      tx.update(referrals).set({ inviterTakenMinor, inviteeTakenMinor }).where(eq(referrals.id, id));
    lockCustomer(tx, inviterId);

    if (stands) {
      await save(null, null);
      return give(tx, referral, currency, referral.inviterTakenMinor ?? 0n, referral.inviteeTakenMinor ?? 0n);
    }
    const fromInviter = await takeBack(tx, { customerId: inviterId, currency }, id, referral.inviterMinor);
    const fromInvitee = await takeBack(tx, { customerId: inviteeId, currency }, id, referral.inviteeMinor);
    await save(fromInviter.amountMinor, fromInvitee.amountMinor);
    return book(tx, "referral_taken_back", currency, [fromInviter, fromInvitee]);
  },
};
