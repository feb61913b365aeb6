import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { Amount } from "@moneyspine/contract/api";
import { promotionCodes, promotions, promotionUses, sellers } from "@moneyspine/db";
import { and, count, desc, eq, getTableColumns, inArray, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { audit } from "../../platform/audit/record.ts";
import { byId } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { asWritten } from "../../platform/json.ts";

export async function savePromotion(
  tx: Tx,
  externalId: string,
  terms: z.output<typeof api.savePromotion.body> & { sellerId: string | null },
  actor: string,
): Promise<string> {
  const set = {
    basisPoints: terms.basis_points ?? null,
    amounts: terms.amounts ? asWritten(terms.amounts) : null,
    skus: terms.skus ?? null,
    sellerId: terms.sellerId,
    active: terms.active,
    startsAt: terms.starts_at ?? null,
    endsAt: terms.ends_at ?? null,
    maxUses: terms.max_uses ?? null,
    maxUsesPerCustomer: terms.max_uses_per_customer ?? null,
    newCustomersOnly: terms.new_customers_only,
  };
  const { id } = one(
    await tx
      .insert(promotions)
      .values({ id: tx.newId("prm"), externalId, ...set })
      .onConflictDoUpdate({ target: promotions.externalId, set })
      .returning(),
  );

  const isOwn = eq(promotionCodes.promotionId, id);
  await tx.update(promotionCodes).set({ active: false }).where(isOwn);
  const saved = await tx
    .insert(promotionCodes)
    .values(terms.codes.map(({ code, max_uses: maxUses }) => ({ code, promotionId: id, active: true, maxUses })))
    .onConflictDoUpdate({
      target: promotionCodes.code,
      set: { active: true, maxUses: sql`excluded.max_uses` },
      setWhere: isOwn,
    })
    .returning();
  const taken = terms.codes.findIndex(({ code }) => !saved.some((row) => row.code === code));
  if (taken >= 0) throw Refusal.ofField("invalid_request", `codes.${taken}.code`, "belongs to another promotion");
  await audit(tx, { actor, action: "promotion.saved", subjectId: id });
  return id;
}

export async function readPromotions(db: Queries, where: SQL | undefined, limit: number) {
  const rows = await db
    .select({ ...getTableColumns(promotions), seller: sellers.externalId })
    .from(promotions)
    .leftJoin(sellers, eq(sellers.id, promotions.sellerId))
    .where(where)
    .orderBy(desc(promotions.id))
    .limit(limit);
  const { code, promotionId, active, maxUses } = promotionCodes;
  const counted = await db
    .select({ promotionId, view: { code, active, max_uses: maxUses, uses: count(promotionUses.orderId) } })
    .from(promotionCodes)
    .leftJoin(promotionUses, and(eq(promotionUses.promotionId, promotionId), eq(promotionUses.code, code)))
    .where(inArray(promotionId, rows.map(byId)))
    .groupBy(code)
    .orderBy(code);
  return rows.map((row) => ({
    id: row.id,
    external_id: row.externalId,
    basis_points: row.basisPoints,
    amounts: z.array(Amount).nullable().parse(row.amounts),
    skus: row.skus,
    seller: row.seller,
    active: row.active,
    starts_at: row.startsAt,
    ends_at: row.endsAt,
    max_uses: row.maxUses,
    max_uses_per_customer: row.maxUsesPerCustomer,
    new_customers_only: row.newCustomersOnly,
    codes: counted.filter((each) => each.promotionId === row.id).map(({ view }) => view),
  }));
}
