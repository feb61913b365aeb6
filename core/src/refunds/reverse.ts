import { lineReversals, orders } from "@moneyspine/db";
import { addShares, noShares, subtractShares, totalOf } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import type { Leg } from "../ledger/posting/legs.ts";
import { asRefunded, forEachKind, type OrderKinds, type RefundAllocation, type Reversal } from "../orders/kind.ts";
import type { Order } from "../orders/order.ts";
import type { Payments } from "../payments/context.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";

/** Allocations as a refund books them: with who bears each, and how many of its units go back on sale. */
export async function refundedAllocations(
  kinds: OrderKinds,
  db: Queries,
  { allocations, restock = false }: Pick<Reversal, "allocations" | "restock">,
) {
  const refunded: (RefundAllocation & { restockedQuantity: number })[] = [];
  for (const allocation of allocations) {
    const restockedQuantity = (await kinds[allocation.line.kind].restockedQuantity?.(db, allocation, restock)) ?? 0;
    refunded.push({ ...asRefunded(kinds, allocation), restockedQuantity });
  }
  return refunded;
}

/** Takes allocations back from a locked order, or with `restore` returns them to it. Gives the legs to post. */
export async function changeLines(
  { kinds, hooks }: Payments,
  tx: Tx,
  order: Order,
  step: "reverse" | "restore",
  reversal: Reversal,
): Promise<Leg[]> {
  const { referenceId, cause } = reversal;
  const allocations: readonly (RefundAllocation & { restockedQuantity?: number })[] =
    cause === "refund" ? await refundedAllocations(kinds, tx, reversal) : reversal.allocations;
  if (allocations.length === 0) return [];

  const sign = step === "reverse" ? 1 : -1;
  const rows = allocations.map((allocation) => ({
    orderId: order.id,
    position: allocation.line.position,
    referenceId,
    cause,
    currency: order.currency,
    quantity: sign * allocation.quantity,
    restockedQuantity: allocation.restockedQuantity,
    amountMinor: BigInt(sign) * allocation.amountMinor,
    ...(sign > 0 ? addShares : subtractShares)(noShares, allocation),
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
    allocations.map(({ line }) => line),
    (kind, lines) =>
      kind[step](tx, current, { ...reversal, allocations: allocations.filter(({ line }) => lines.includes(line)) }),
  );
  for (const hook of hooks) await hook.linesChanged?.(tx, current, legs.flat());
  return legs.flat();
}
