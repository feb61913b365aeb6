import { lineReversals, orders } from "@moneyspine/db";
import { addShares, noShares, subtractShares, totalOf } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import type { Leg } from "../ledger/posting/legs.ts";
import { asRefunded, forEachKind, type Reversal } from "../orders/kind.ts";
import type { Order } from "../orders/order.ts";
import type { Payments } from "../payments/context.ts";
import { one } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";

/** Takes portions back from a locked order, or with `restore` returns them to it. Gives the legs to post. */
export async function changeLines(
  { kinds, reactions }: Payments,
  tx: Tx,
  order: Order,
  step: "reverse" | "restore",
  reversal: Reversal,
): Promise<Leg[]> {
  const { referenceId, cause } = reversal;
  const portions = reversal.portions.map((portion) => (cause === "refund" ? asRefunded(kinds, portion) : portion));
  if (portions.length === 0) return [];

  const sign = step === "reverse" ? 1 : -1;
  const rows = portions.map((portion) => ({
    orderId: order.id,
    position: portion.line.position,
    referenceId,
    cause,
    currency: order.currency,
    quantity: sign * portion.quantity,
    amountMinor: BigInt(sign) * portion.amountMinor,
    ...(sign > 0 ? addShares : subtractShares)(noShares, portion),
  }));
  await tx.insert(lineReversals).values(rows);

  const counter = cause === "refund" ? "refundedMinor" : "disputedMinor";
  const changes = { [counter]: order[counter] + totalOf(rows), version: order.version + 1, updatedAt: tx.now };
  const changed = await tx
    .update(orders)
    .set(changes)
    .where(and(eq(orders.id, order.id), eq(orders.version, order.version)))
    .returning();
  const current = { ...order, ...one(changed) };

  const legs = await forEachKind(
    kinds,
    portions.map(({ line }) => line),
    (kind, lines) =>
      kind[step](tx, current, { ...reversal, portions: portions.filter(({ line }) => lines.includes(line)) }),
  );
  for (const reaction of reactions) await reaction.linesChanged?.(tx, current, legs.flat());
  return legs.flat();
}
