import type { Leg } from "../../ledger/posting/legs.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Order } from "./order.ts";

/** What a feature does when any order changes, in the transaction that changes it. `legs` are the order's shares. */
export interface Reaction {
  settled?(tx: Tx, order: Order, legs: readonly Leg[]): Promise<void>;
  /** After a refund or a chargeback has taken lines back, or a win has restored them. */
  linesChanged?(tx: Tx, order: Order, legs: readonly Leg[]): Promise<void>;
}
