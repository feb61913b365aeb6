import { Refusal } from "@moneyspine/contract";
import { Amount, PayoutSchedule } from "@moneyspine/contract/api";
import { invoiceQueue, sellers } from "@moneyspine/db";
import { ppmToPercent } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { audit } from "../../platform/audit/record.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { readRow, updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { clearNotices } from "../../platform/notices/notice.ts";

export type Seller = typeof sellers.$inferSelect;

export async function findSeller(db: Queries, externalId: string): Promise<Seller | undefined> {
  const [seller] = await db.select().from(sellers).where(eq(sellers.externalId, externalId));
  return seller;
}

export function readSeller(db: Queries, id: string): Promise<Seller> {
  return readRow(db, sellers, id);
}

/** The seller that a path names. */
export async function sellerAt(db: Queries, { external_id: externalId }: { external_id: string }): Promise<Seller> {
  const seller = await findSeller(db, externalId);
  if (!seller) throw new Refusal("not_found", "There is no such seller.");
  return seller;
}

/** The seller whose token made a call. */
export const tokenSeller = (db: Queries, { seller = "" }: { seller?: string }) => sellerAt(db, { external_id: seller });

/** Unlike a customer, a seller is never made in passing: a mistyped id would be owed real money. */
export async function requireSeller(db: Queries, externalId: string, field: string): Promise<Seller> {
  const seller = await findSeller(db, externalId);
  if (!seller) throw Refusal.ofField("unknown_seller", field, "names no seller; create the seller first");
  return seller;
}

/** The import knows no commission, so its sellers sell nothing here until the shop has saved them. */
export async function requireTradingSeller(db: Queries, externalId: string, field: string): Promise<Seller> {
  const seller = await requireSeller(db, externalId, field);
  if (seller.imported)
    throw Refusal.ofField("unknown_seller", field, "was imported; save the seller with a commission first");
  return seller;
}

type Terms = Pick<Seller, "commissionPpm"> &
  Partial<
    Pick<
      Seller,
      | "name"
      | "email"
      | "fixedFees"
      | "shippingCommissionPpm"
      | "legalDetails"
      | "commissionTax"
      | "payoutSchedule"
      | "nextPayoutAt"
      | "payoutRetryAt"
      | "payoutFailingSince"
      | "holdDays"
      | "releaseOnCall"
      | "payoutMinimums"
    >
  >;

/** A term that is undefined keeps its value. */
export async function saveSeller(tx: Tx, externalId: string, terms: Terms, actor: string): Promise<Seller> {
  const saved = one(
    await tx
      .insert(sellers)
      .values({ id: tx.newId("sel"), externalId, ...terms, createdAt: tx.now })
      .onConflictDoUpdate({ target: sellers.externalId, set: { ...terms, imported: false } })
      .returning(),
  );
  // Their documents may have been waiting for these.
  if (terms.legalDetails) {
    await tx.update(invoiceQueue).set({ dueAt: tx.now }).where(eq(invoiceQueue.issuer, saved.id));
    await clearNotices(tx, ["legal_details_missing"], saved.id);
  }
  await audit(tx, { actor, action: "seller.saved", subjectId: saved.id });
  return saved;
}

export async function pausePayouts(
  tx: Tx,
  seller: Seller,
  { paused, ...operator }: { paused: boolean; actor: string; reason: string },
): Promise<Seller> {
  await audit(tx, { ...operator, action: paused ? "seller.paused" : "seller.resumed", subjectId: seller.id });
  return updateRow(tx, sellers, seller.id, { payoutsPaused: paused });
}

export const sellerView = (seller: Seller) => ({
  id: seller.id,
  external_id: seller.externalId,
  name: seller.name,
  email: seller.email,
  commission_percent: ppmToPercent(seller.commissionPpm),
  fixed_fees: z.array(Amount).parse(seller.fixedFees),
  shipping_commission_percent: ppmToPercent(seller.shippingCommissionPpm),
  legal_details: seller.legalDetails,
  commission_tax: seller.commissionTax,
  stripe_account_id: seller.stripeAccountId,
  hold_days: seller.holdDays,
  release_on_call: seller.releaseOnCall,
  payouts_paused: seller.payoutsPaused,
  payout_minimums: z.array(Amount).parse(seller.payoutMinimums),
  payout_schedule: PayoutSchedule.nullable().parse(seller.payoutSchedule),
  next_payout_at: seller.nextPayoutAt,
  created_at: seller.createdAt,
});
