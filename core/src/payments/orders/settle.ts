import type { payments } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { accounts } from "../../ledger/accounts/chart.ts";
import { credit, debit, netLegs, type Leg } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { requestFulfilment } from "../fulfilment/request.ts";
import { forEachKind, type OrderKinds } from "./kind.ts";
import type { Line, Order } from "./order.ts";
import { moveOrder } from "./transition.ts";

export type Payment = typeof payments.$inferSelect;

/** The legs that a line froze when it was priced, as the ledger takes them. */
export function saleLegs(line: Line): Leg[] {
  const amount = (amountMinor: bigint) => money(amountMinor, line.currency);
  return [
    debit(accounts.promotions, amount(line.promotionLegMinor)),
    ...(line.sellerId ? [credit(accounts.sellerPayable(line.sellerId), amount(line.sellerLegMinor))] : []),
    credit(line.sellerId ? accounts.commission : accounts.sales, amount(line.platformLegMinor)),
    credit(accounts.taxPayable, amount(line.taxLegMinor)),
  ];
}

/**
 * Settles a locked order whose holds are in place: its state, what was bought, the ledger and the fulfilment
 * operation, all in the caller's one transaction. `payment` is null when there was nothing to collect.
 */
export async function settleOrder(kinds: OrderKinds, tx: Tx, order: Order, payment: Payment | null): Promise<Order> {
  const paidAt = payment?.paidAt ?? tx.now;
  const paid = await moveOrder(tx, order, "paid", { paidMinor: payment?.amountMinor ?? 0n, paidAt });
  const shares = await forEachKind(kinds, paid, (kind, lines) => kind.settle(tx, paid, lines));

  const collected = payment ? [debit(accounts.stripeClearing, money(payment.amountMinor, payment.currency))] : [];
  const legs = netLegs([...collected, ...shares.flat()]);
  if (legs.length > 0) {
    const reference = { type: "order", id: order.id } as const;
    await post(tx, { type: "sale", reference, effectiveAt: paidAt, stripeObjectId: payment?.providerChargeId }, legs);
  }
  await requestFulfilment(tx, paid);
  return paid;
}
