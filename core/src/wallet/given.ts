import { Refusal } from "@moneyspine/contract";
import { walletAdjustments } from "@moneyspine/db";
import { and, eq, gt, inArray, like } from "drizzle-orm";
import type { Queries } from "../platform/database/pool.ts";
import { readCredits, type Credit } from "./credits.ts";

/** An opening balance is the customer's own credit from before the move, and not something that staff gave. */
const gaveCredit = and(
  gt(walletAdjustments.amountMinor, 0n),
  like(walletAdjustments.idempotencyKey, "wallet_adjustment:%"),
);

export async function adjustmentThatGave(db: Queries, id: string) {
  const [adjustment] = await db
    .select()
    .from(walletAdjustments)
    .where(and(eq(walletAdjustments.id, id), gaveCredit));
  if (!adjustment) throw Refusal.ofField("not_found", "takes_back", "names no adjustment that gave credit");
  return adjustment;
}

/** The credits that adjustments gave and that have something left, each with its reason, in spending order. */
export async function readAdjustmentCredits(
  db: Queries,
  customerId: string,
  currency?: string,
): Promise<(Credit & { reason: string })[]> {
  const credits = await readCredits(db, customerId, currency);
  const sourceIds = credits.map(({ sourceId }) => sourceId);
  const adjustments = await db
    .select()
    .from(walletAdjustments)
    .where(and(inArray(walletAdjustments.id, sourceIds), gaveCredit));
  const reasons = new Map(adjustments.map(({ id, reason }) => [id, reason]));
  return credits.flatMap((credit) => {
    const reason = reasons.get(credit.sourceId);
    return reason === undefined ? [] : { ...credit, reason };
  });
}
