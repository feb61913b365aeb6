import { Refusal } from "@moneyspine/contract";
import { ticketTypes } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import { unitsNotPaidFor } from "../../orders/limits.ts";
import type { Line, Order } from "../../orders/order.ts";
import { one } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { databaseError } from "../../platform/failures.ts";
import { typesOf } from "./event.ts";

/** Lines of one ticket type count together, and types go in one order, so that their locks do too. */
function byType(lines: readonly Line[]) {
  return [...Map.groupBy(lines, (line) => line.productId ?? "")]
    .toSorted(([left], [right]) => (left < right ? -1 : 1))
    .map(([productId, own]) => ({
      productId,
      position: one(own).position,
      quantity: own.reduce((total, line) => total + line.quantity, 0),
    }));
}

const { held, sold, capacity, cancelled } = ticketTypes;

/** One statement looks and takes, so there is no moment at which two buyers both see the last seat. */
const takeIfFree = prepared((db, given: Given<"productId" | "held" | "sold">) =>
  db
    .update(ticketTypes)
    .set({ held: sql`${held} + ${given.held}`, sold: sql`${sold} + ${given.sold}` })
    .where(
      and(
        eq(ticketTypes.productId, given.productId),
        eq(ticketTypes.cancelled, false),
        sql`${held} + ${sold} + ${given.held} + ${given.sold} <= ${capacity}`,
      ),
    ),
);

export async function takeSeats(tx: Tx, productId: string, quantity: number, as: "held" | "sold"): Promise<boolean> {
  return (await takeIfFree(tx, { productId, held: 0, sold: 0, [as]: quantity })).rowCount === 1;
}

const soldOut = (position: number) =>
  Refusal.ofField("out_of_stock", `lines.${position}.quantity`, "is more than the seats that are left");

export async function holdSeats(tx: Tx, lines: readonly Line[]): Promise<void> {
  for (const { productId, position, quantity } of byType(lines))
    if (!(await takeSeats(tx, productId, quantity, "held"))) throw soldOut(position);
}

/** It leaves the refusal to the schema's check of the capacity. A cancelled event has no room. */
const takeOrFail = prepared((db, given: Given<"productId" | "quantity">) =>
  db
    .update(ticketTypes)
    .set({ held: sql`CASE WHEN ${cancelled} THEN ${capacity} ELSE ${held} END + ${given.quantity}` })
    .where(eq(ticketTypes.productId, given.productId)),
);

/** As `holdSeats`, for a new order. Every buyer of an on-sale wants the same row, so it is locked last. */
export function holdSeatsAtCommit(tx: Tx, lines: readonly Line[]): void {
  for (const { productId, position, quantity } of byType(lines)) {
    const refuse = (error: unknown) => {
      throw databaseError(error)?.constraint === "ticket_types_never_oversold" ? soldOut(position) : error;
    };
    tx.atCommit(() => takeOrFail(tx, { productId, quantity }).catch(refuse));
  }
}

/** Keeps one browser from taking a whole event without paying. */
export async function assertWithinSeatLimit(tx: Tx, order: Order, eventId: string, most: number): Promise<void> {
  if ((await unitsNotPaidFor(tx, order, typesOf(tx, eventId))) > most) {
    throw Refusal.ofField(
      "order_limit_reached",
      "lines",
      `would give the customer more than ${most} unpaid or free seats at this event`,
    );
  }
}

const endHold = prepared((db, given: Given<"productId" | "held" | "sold">) =>
  db
    .update(ticketTypes)
    .set({ held: sql`${held} - ${given.held}`, sold: sql`${sold} + ${given.sold}` })
    .where(eq(ticketTypes.productId, given.productId)),
);

export function endSeatHolds(tx: Tx, lines: readonly Line[], ending: "sold" | "released"): void {
  for (const { productId, quantity } of byType(lines)) {
    // A sale frees no seat, so nothing in its transaction depends on it.
    if (ending === "sold") tx.atCommit(() => endHold(tx, { productId, held: quantity, sold: quantity }));
    else tx.pipeline(endHold(tx, { productId, held: quantity, sold: 0 }));
  }
}

export async function returnSeats(tx: Tx, productId: string, quantity: number): Promise<void> {
  await tx
    .update(ticketTypes)
    .set({ sold: sql`${sold} - ${quantity}` })
    .where(eq(ticketTypes.productId, productId));
}
