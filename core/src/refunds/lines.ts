import { lineReversals } from "@moneyspine/db";
import {
  allocate,
  grossMinor,
  noShares,
  prorate,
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

type Row = typeof lineReversals.$inferSelect;

export async function readRefundableBalances(db: Queries, order: Order): Promise<RefundableBalance[]> {
  const rows = await db.select().from(lineReversals).where(eq(lineReversals.orderId, order.id));
  const quantityOf = (some: Row[]) => some.reduce((total, row) => total + row.quantity, 0);
  return settledLines(order).map((line) => {
    const own = rows.filter((row) => row.position === line.position);
    const chargedBack = own.filter((row) => row.cause === "chargeback");
    const isUntouched = grossMinor(line) > 0n ? totalOf(own) === 0n : quantityOf(own) < line.quantity;
    return {
      line,
      // Not the sum of the rows, which say who bore each refund.
      returned: isUntouched ? noShares : prorate(line, totalOf(own)),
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
  const { line, returned } = balance;
  const quantity = namedQuantity ?? (amountMinor === leftMinor(balance) ? leftQuantity(balance) : 0);
  const keepsFreeUnits = grossMinor(line) === 0n && quantity < leftQuantity(balance);
  // guard: prorate-the-total
  const totalMinor = grossMinor(returned) + amountMinor;
  const after = keepsFreeUnits ? returned : prorate(line, totalMinor);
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
    .map(({ item: { line, returned, chargedBackMinor, chargedBackQuantity }, amountMinor: backMinor }) => {
      const stillMinor = grossMinor(returned) - backMinor;
      const after = stillMinor === 0n ? noShares : prorate(line, stillMinor);
      const quantity = backMinor === chargedBackMinor ? chargedBackQuantity : 0;
      return { line, amountMinor: backMinor, quantity, ...subtractShares(returned, after) };
    });
}
