import type { OrderState } from "@moneyspine/contract";
import { orders } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import { one } from "../platform/database/pool.ts";
import { prepared, type Given } from "../platform/database/prepared.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { publishEvent } from "../platform/webhooks/publish.ts";
import { holdCredit, releaseCredit } from "../wallet/holds.ts";
import type { Pipeline } from "./context.ts";
import { forEachKind } from "./kind.ts";
import type { Order } from "./order.ts";
import { orderFacts } from "./view.ts";

/** The database's `orders_state_gate` trigger holds the same table. */
export const nextStates: Record<OrderState, readonly OrderState[]> = {
  pending: ["processing", "paid", "failed", "expired", "cancelled"],
  processing: ["paid", "failed"],
  failed: ["paid"],
  expired: ["paid"],
  cancelled: [],
  paid: [],
};

/** Whether the order still holds what it reserved. */
export const isOpen = (order: { state: OrderState }) => order.state === "pending" || order.state === "processing";

/** The one gate for a locked order's state. */
export async function moveOrder(
  tx: Tx,
  order: Order,
  state: OrderState,
  paid?: { paidMinor: bigint; paidAt: Date },
): Promise<Order> {
  if (!nextStates[order.state].includes(state)) {
    throw new Error(`Order ${order.id} cannot go from ${order.state} to ${state}`);
  }
  const { id, version } = order;
  const { paidMinor, paidAt } = paid ?? order;
  return { ...order, ...one(await moveFrom(tx, { id, version, state, paidMinor, paidAt, now: tx.now })) };
}

const moveFrom = prepared(
  (
    db,
    { id, version, state, paidMinor, paidAt, now }: Given<"id" | "version" | "state" | "paidMinor" | "paidAt" | "now">,
  ) =>
    db
      .update(orders)
      .set({ state, paidMinor, paidAt, version: sql`${orders.version} + 1`, updatedAt: now })
      .where(and(eq(orders.id, id), eq(orders.version, version)))
      .returning(),
);

export async function markProcessing(tx: Tx, order: Order): Promise<void> {
  const processing = await moveOrder(tx, order, "processing");
  await publishEvent(tx, "order.processing", order.id, { order: orderFacts(processing) });
}

/** Holds all that an order needs, or throws a `Refusal`. */
export async function reserveOrder({ kinds, hooks }: Pipeline, tx: Tx, order: Order): Promise<void> {
  for (const hook of hooks) await hook.reserve?.(tx, order);
  await forEachKind(kinds, order.lines, (kind, lines) => kind.reserve(tx, order, lines));
  await holdCredit(tx, order);
}

/** Ends an open order unpaid, and gives back what it held. */
export async function closeOrder(
  { kinds, hooks }: Pipeline,
  tx: Tx,
  order: Order,
  state: "failed" | "expired" | "cancelled",
) {
  const closed = await moveOrder(tx, order, state);
  for (const hook of hooks) await hook.release?.(tx, closed);
  // guard: wallet-hold-released
  await releaseCredit(tx, closed);
  await forEachKind(kinds, closed.lines, (kind, lines) => kind.release(tx, closed, lines));
  await publishEvent(tx, `order.${state}`, order.id, { order: orderFacts(closed) });
}
