import { Refusal } from "@moneyspine/contract";
import { sellers } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { audit } from "../../platform/audit/record.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { lockName, type Tx } from "../../platform/database/transaction.ts";
import { databaseError } from "../../platform/failures.ts";

export type Seller = typeof sellers.$inferSelect;

export async function findSeller(db: Queries, externalId: string): Promise<Seller | undefined> {
  const [seller] = await db.select().from(sellers).where(eq(sellers.externalId, externalId));
  return seller;
}

/** Unlike a customer, a seller is never made in passing: a mistyped id would be owed real money. */
export async function requireSeller(db: Queries, externalId: string, field: string): Promise<Seller> {
  const seller = await findSeller(db, externalId);
  if (!seller) throw Refusal.ofField("unknown_seller", field, "names no seller; create the seller first");
  return seller;
}

export async function saveSeller(
  tx: Tx,
  externalId: string,
  terms: { commissionPpm: number; stripeAccountId: string | undefined },
  actor: string,
): Promise<Seller> {
  await lockName(tx, `seller:${externalId}`);
  const linked = (await findSeller(tx, externalId))?.stripeAccountId;
  if (linked && terms.stripeAccountId && terms.stripeAccountId !== linked) {
    throw Refusal.ofField("already_linked", "stripe_account_id", `cannot be changed from ${linked}`);
  }
  try {
    const saved = await tx
      .insert(sellers)
      .values({ id: tx.newId("sel"), externalId, ...terms, createdAt: tx.now })
      .onConflictDoUpdate({ target: sellers.externalId, set: terms })
      .returning();
    await audit(tx, { actor, action: "seller.saved", subjectId: one(saved).id });
    return one(saved);
  } catch (error) {
    if (databaseError(error)?.constraint !== "sellers_stripe_account_id_unique") throw error;
    throw Refusal.ofField("already_linked", "stripe_account_id", "belongs to another seller");
  }
}
