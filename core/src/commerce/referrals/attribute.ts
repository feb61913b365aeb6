import { Refusal } from "@moneyspine/contract";
import { orders, referralCodes, referrals } from "@moneyspine/db";
import { and, count, eq, gt, sql } from "drizzle-orm";
import { idsWhere } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Random } from "../../platform/ids.ts";
import { plainCode, randomCode } from "../gifts/spelling.ts";

const codeCharacters = 12;

export async function referralsOf(tx: Tx, random: Random, customerId: string) {
  await tx
    .insert(referralCodes)
    .values({ customerId, code: plainCode(randomCode(random, codeCharacters)) })
    .onConflictDoNothing({ target: referralCodes.customerId });
  const { code } = one(await tx.select().from(referralCodes).where(eq(referralCodes.customerId, customerId)));
  const tally = one(
    await tx
      .select({ invited: count(), rewarded: count(sql`CASE WHEN ${isRewarded} THEN 1 END`) })
      .from(referrals)
      .where(eq(referrals.inviterId, customerId)),
  );
  return {
    code,
    was_invited: (await idsWhere(tx, referrals.id, eq(referrals.inviteeId, customerId))).length > 0,
    ...tally,
  };
}

/** A reward that was spent before it could be taken back was still had. */
export const isRewarded = sql`${referrals.inviterMinor} > coalesce(${referrals.inviterTakenMinor}, 0)`;

/** Records who invited a locked customer, unless somebody already has. */
export async function attributeReferral(tx: Tx, inviteeId: string, typed: string): Promise<void> {
  const refuse = (why: string) => Refusal.ofField("referral_refused", "code", why);
  const [inviter] = await tx
    .select()
    .from(referralCodes)
    .where(eq(referralCodes.code, plainCode(typed)));
  if (!inviter) throw refuse("is not a referral code");
  const inviterId = inviter.customerId;
  if (inviterId === inviteeId) throw refuse("is the customer's own");

  const [earlier] = await tx.select().from(referrals).where(eq(referrals.inviteeId, inviteeId));
  if (earlier?.inviterId === inviterId) return;
  if (earlier) throw refuse("comes after another, and the first stands");
  if (
    (await idsWhere(tx, referrals.id, and(eq(referrals.inviteeId, inviterId), eq(referrals.inviterId, inviteeId))))
      .length > 0
  )
    throw refuse("belongs to somebody whom this customer invited");
  const paid = await tx
    .select({ id: orders.id })
    .from(orders)
    .where(and(eq(orders.customerId, inviteeId), gt(orders.paidMinor, orders.walletMinor)))
    .limit(1);
  if (paid.length > 0) throw refuse("is for customers who have not paid for anything yet");
  await tx.insert(referrals).values({ id: tx.newId("rfl"), inviteeId, inviterId, createdAt: tx.now });
}
