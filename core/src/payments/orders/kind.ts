import type { OrderKindName } from "@moneyspine/contract";
import type { LineRequest } from "@moneyspine/contract/api";
import type { Leg } from "../../ledger/posting/legs.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Product } from "../catalog/product.ts";
import type { Line, Order } from "./order.ts";

export interface PriceRequest {
  line: LineRequest;
  /** Undefined for an inline line. */
  product: Product | undefined;
  currency: string;
  /** Where the line stands in the request, for refusals: `lines.0`. */
  field: string;
}

/** What one unit is and costs. The pipeline adds the tax and works out the legs. */
export interface Offer {
  name: string;
  unitAmountMinor: bigint;
  seller: { id: string; externalId: string; commissionPpm: number } | null;
}

/**
 * One sort of thing that can be sold. The pipeline owns the order, its payment and its transaction; a kind sees only
 * its own lines, and is called with the order locked.
 */
export interface OrderKind {
  /** Only reads, because a quote runs it too. */
  price(db: Queries, request: PriceRequest): Promise<Offer>;
  /** Holds what the lines need, or throws a `Refusal`. Runs at placing, and again for a payment that comes late. */
  reserve(tx: Tx, order: Order, lines: readonly Line[]): Promise<void>;
  /** Gives the holds back when the order closes unpaid. */
  release(tx: Tx, order: Order, lines: readonly Line[]): Promise<void>;
  /** Hands over what was held, and says whose the money is: legs that come to minus what the buyer paid. */
  settle(tx: Tx, order: Order, lines: readonly Line[]): Promise<Leg[]>;
}

export type OrderKinds = Readonly<Record<OrderKindName, OrderKind>>;

/** Runs a step of each kind in the order on its lines. Kinds go by name, so that their locks come in one order. */
export async function forEachKind<T>(
  kinds: OrderKinds,
  order: Order,
  step: (kind: OrderKind, lines: Line[]) => Promise<T>,
): Promise<T[]> {
  const groups = [...Map.groupBy(order.lines, (line) => line.kind)].toSorted(([left], [right]) =>
    left < right ? -1 : 1,
  );
  const results: T[] = [];
  for (const [name, lines] of groups) results.push(await step(kinds[name], lines));
  return results;
}
