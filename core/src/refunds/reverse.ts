import { lineReversals, orders } from "@moneyspine/db";
import { addShares, allocate, noShares, subtractShares, totalOf } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import type { Leg } from "../ledger/posting/legs.ts";
import { queueInvoices } from "../orders/invoicing.ts";
import { asRefunded, forEachKind, type OrderKinds, type RefundAllocation, type Reversal } from "../orders/kind.ts";
import type { Order } from "../orders/order.ts";
import type { Payments } from "../payments/context.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";

/**
 * Spreads tax that goes back over a line's jurisdictions, in proportion to what each has left, so that a whole refund
 * returns each exactly. Tax that is restored is spread over what each has given back, and is negative.
 */
async function taxAmountsOf(db: Queries, orderId: string, { line, taxMinor }: RefundAllocation, sign: 1 | -1) {
  if (!line.taxAmounts) return null;
  const earlier = await db
    .select()
    .from(lineReversals)
    .where(and(eq(lineReversals.orderId, orderId), eq(lineReversals.position, line.position)));
  const weighed = line.taxAmounts.map((part, index) => {
    const returned = earlier.reduce((total, row) => total + (row.taxAmounts?.[index]?.amount_minor ?? 0), 0);
    return { part, weightMinor: BigInt(sign > 0 ? part.amount_minor - returned : returned) };
  });
  return allocate(taxMinor, weighed, ({ weightMinor }) => weightMinor).map(({ item, amountMinor }) => ({
    ...item.part,
    amount_minor: sign * Number(amountMinor),
  }));
}

/** Allocations as they are booked: with who bears each, its tax by jurisdiction, and the units that go back on sale. */
export async function bookedAllocations(
  kinds: OrderKinds,
  db: Queries,
  orderId: string,
  { cause, allocations, restock = false }: Pick<Reversal, "cause" | "allocations" | "restock">,
  sign: 1 | -1 = 1,
) {
  const booked = [];
  for (const allocation of allocations) {
    const restockedQuantity =
      cause === "refund"
        ? ((await kinds[allocation.line.kind].restockedQuantity?.(db, allocation, restock)) ?? 0)
        : null;
    const taxAmounts = await taxAmountsOf(db, orderId, allocation, sign);
    booked.push({
      ...(cause === "refund" ? asRefunded(kinds, allocation) : allocation),
      restockedQuantity,
      taxAmounts,
    });
  }
  return booked;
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
  const sign = step === "reverse" ? 1 : -1;
  const allocations = await bookedAllocations(kinds, tx, order.id, reversal, sign);
  if (allocations.length === 0) return [];

  const rows = allocations.map((allocation) => ({
    orderId: order.id,
    position: allocation.line.position,
    referenceId,
    cause,
    currency: order.currency,
    quantity: sign * allocation.quantity,
    restockedQuantity: allocation.restockedQuantity,
    taxAmounts: allocation.taxAmounts,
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

  const changedLines = allocations.map(({ line }) => line);
  const legs = await forEachKind(kinds, changedLines, (kind, lines) =>
    kind[step](tx, current, { ...reversal, allocations: allocations.filter(({ line }) => lines.includes(line)) }),
  );
  for (const hook of hooks) await hook.linesChanged?.(tx, current, legs.flat(), rows);
  queueInvoices(tx, current, changedLines);
  return legs.flat();
}
