import { lineReversals } from "@moneyspine/db";
import {
  addShares,
  allocate,
  grossMinor,
  noShares,
  prorate,
  prorateUnits,
  subtractShares,
  sumOver,
  totalOf,
  type LineShares,
} from "@moneyspine/money";
import { eq } from "drizzle-orm";
import type { RefundAllocation } from "../orders/kind.ts";
import type { Line, Order } from "../orders/order.ts";
import { settledLines } from "../orders/settle.ts";
import type { Queries } from "../platform/database/pool.ts";

/** A paid line, with how much of it has gone back so far. */
export interface RefundableBalance {
  line: Line;
  returned: LineShares;
  returnedQuantity: number;
  /** The part of that which chargebacks took and have not given back. */
  chargedBackMinor: bigint;
  chargedBackQuantity: number;
}

export const leftMinor = ({ line, returned }: RefundableBalance) => grossMinor(line) - grossMinor(returned);
export const leftQuantity = ({ line, returnedQuantity }: RefundableBalance) => line.quantity - returnedQuantity;

const isFree = (line: Line) => grossMinor(line) === 0n;

/** What has gone back of a line once this much of it has: by the money, or by the units if it cost nothing. */
const sharesAt = (line: Line, amountMinor: bigint, quantity: number) =>
  isFree(line) ? prorateUnits(line, quantity) : prorate(line, amountMinor);

type Row = typeof lineReversals.$inferSelect;

export async function readRefundableBalances(db: Queries, order: Order): Promise<RefundableBalance[]> {
  const rows = await db.select().from(lineReversals).where(eq(lineReversals.orderId, order.id));
  const quantityOf = (some: Row[]) => some.reduce((total, row) => total + row.quantity, 0);
  return settledLines(order).map((line) => {
    const own = rows.filter((row) => row.position === line.position);
    const chargedBack = own.filter((row) => row.cause === "chargeback");
    return {
      line,
      // A paid line's rows say who bore each refund, so their sum will not do. A free line's may hold units that came
      // back without their shares, and its next return makes up for those.
      returned: isFree(line) ? own.reduce(addShares, noShares) : prorate(line, totalOf(own)),
      returnedQuantity: quantityOf(own),
      chargedBackMinor: totalOf(chargedBack),
      chargedBackQuantity: quantityOf(chargedBack),
    };
  });
}

/** Units go back when they are named, or with the line's last cent. A refund of part of the price takes none. */
export function allocationOf(
  balance: RefundableBalance,
  amountMinor: bigint,
  namedQuantity?: number,
): RefundAllocation {
  const { line, returned, returnedQuantity } = balance;
  const quantity = namedQuantity ?? (amountMinor === leftMinor(balance) ? leftQuantity(balance) : 0);
  // guard: prorate-the-total
  const totalMinor = grossMinor(returned) + amountMinor;
  const after = sharesAt(line, totalMinor, returnedQuantity + quantity);
  // guard: refund-the-difference
  const shares = subtractShares(after, returned);
  return { line, amountMinor, quantity, ...shares };
}

/** Spreads an amount over what is left of the lines. Lines that cost nothing go back with the order's last cent. */
export function spreadOverLines(balances: readonly RefundableBalance[], amountMinor: bigint): RefundAllocation[] {
  const takesAll = amountMinor === sumOver(balances, leftMinor);
  return allocate(amountMinor, balances, leftMinor)
    .filter((part) => part.amountMinor > 0n || (takesAll && leftQuantity(part.item) > 0))
    .map((part) => allocationOf(part.item, part.amountMinor));
}

/** What comes back of the lines when this much of the chargebacks' money does. */
export function allocationsToRestore(balances: readonly RefundableBalance[], amountMinor: bigint): RefundAllocation[] {
  const restoresAll = amountMinor === sumOver(balances, (balance) => balance.chargedBackMinor);
  return allocate(amountMinor, balances, (balance) => balance.chargedBackMinor)
    .filter((part) => part.amountMinor > 0n || (restoresAll && part.item.chargedBackQuantity > 0))
    .map(({ item, amountMinor: backMinor }) => {
      const { line, returned, returnedQuantity, chargedBackMinor, chargedBackQuantity } = item;
      const quantity = backMinor === chargedBackMinor ? chargedBackQuantity : 0;
      const after = sharesAt(line, grossMinor(returned) - backMinor, returnedQuantity - quantity);
      return { line, amountMinor: backMinor, quantity, ...subtractShares(returned, after) };
    });
}
