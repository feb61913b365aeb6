import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { codeBatches, codes } from "@moneyspine/db";
import { and, count, desc, eq, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { findProduct } from "../../orders/catalog/product.ts";
import { audit } from "../../platform/audit/record.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Random } from "../../platform/ids.ts";
import type { Code } from "./kind.ts";
import { hashCode, newSecretCode } from "./spelling.ts";

const rowsPerInsert = 2000;

export function readBatches(db: Queries, where: SQL | undefined, limit: number) {
  const inState = (state: Code["state"]) => count(sql`CASE ${codes.state} WHEN ${state} THEN 1 END`);
  const { id, name, expiresAt, createdAt } = codeBatches;
  return db
    .select({
      id,
      name,
      issued: count(),
      claimed: inState("claimed"),
      revoked: inState("revoked"),
      expires_at: expiresAt,
      created_at: createdAt,
    })
    .from(codeBatches)
    .innerJoin(codes, eq(codes.batchId, id))
    .where(where)
    .groupBy(id)
    .orderBy(desc(id))
    .limit(limit);
}

/** Nothing is booked until a code is claimed: nobody has paid for it, and most never are. */
export async function createBatch(
  tx: Tx,
  random: Random,
  terms: z.output<typeof api.createCodeBatch.body>,
  actor: string,
) {
  const plan = terms.plan === undefined ? undefined : await findProduct(tx, terms.plan);
  if (terms.plan !== undefined && plan?.kind !== "plan")
    throw Refusal.ofField("unknown_product", "plan", "is not a plan");
  const batchId = tx.newId("bat");
  await tx.insert(codeBatches).values({
    id: batchId,
    name: terms.name,
    creditExpiresInDays: terms.credit_expires_in_days,
    expiresAt: terms.expires_at,
    createdAt: tx.now,
  });

  const secrets = Array.from({ length: terms.count }, () => newSecretCode(random));
  const shared = {
    batchId,
    planVersionId: plan?.terms.id,
    currency: terms.currency,
    amountMinor: terms.amount_minor ?? 0n,
    state: "unclaimed",
  } as const;
  for (let start = 0; start < secrets.length; start += rowsPerInsert) {
    await tx
      .insert(codes)
      .values(
        secrets
          .slice(start, start + rowsPerInsert)
          .map((secret) => ({ id: tx.newId("cod"), secretHash: hashCode(secret), ...shared })),
      );
  }
  await audit(tx, { actor, action: "code_batch.created", subjectId: batchId });
  return { ...one(await readBatches(tx, eq(codeBatches.id, batchId), 1)), codes: secrets };
}

export async function revokeBatch(tx: Tx, id: string, operator: { actor: string; reason: string }) {
  await tx
    .update(codes)
    .set({ state: "revoked" })
    .where(and(eq(codes.batchId, id), eq(codes.state, "unclaimed")));
  const [batch] = await readBatches(tx, eq(codeBatches.id, id), 1);
  if (!batch) throw new Refusal("not_found", `There is no batch ${id}.`);
  await audit(tx, { ...operator, action: "code_batch.revoked", subjectId: id });
  return batch;
}
