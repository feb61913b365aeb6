import type { LineShares, Part } from "@moneyspine/money";
import type { Leg } from "../ledger/posting/legs.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { OrderRequest, PriceRequest } from "./kind.ts";
import type { Line, Order } from "./order.ts";

/** What a feature does when any order changes, in the transaction that changes it. `legs` are the order's shares. */
export interface OrderHook {
  /** What comes off each line on top of its own discount. It only reads, because a quote runs it too. */
  discount?(
    db: Queries,
    wanted: OrderRequest,
    lines: readonly Line[],
    customer: PriceRequest["customer"],
  ): Promise<(Part<Line> & { sellerBears?: boolean })[]>;
  /** As a kind's: at placing and for a late payment, and when the order closes unpaid. */
  reserve?(tx: Tx, order: Order): Promise<void>;
  release?(tx: Tx, order: Order): Promise<void>;
  /** After placing, if there is money to collect. */
  awaitsPayment?(tx: Tx, order: Order): Promise<void>;
  settled?(tx: Tx, order: Order, legs: readonly Leg[]): Promise<void>;
  /** After a refund or a chargeback has taken lines back, or a win has restored them. `back` is then negative. */
  linesChanged?(
    tx: Tx,
    order: Order,
    legs: readonly Leg[],
    back: readonly (LineShares & { position: number })[],
  ): Promise<void>;
}
