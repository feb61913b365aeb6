import { money } from "@moneyspine/money";
import { debit } from "../ledger/posting/legs.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { postAndCollect } from "../wallet/debt.ts";
import { spendCredit } from "../wallet/holds.ts";
import type { Pipeline } from "./context.ts";
import { requestFulfilment } from "./fulfilment/request.ts";
import { queueInvoices } from "./invoicing.ts";
import { forEachKind } from "./kind.ts";
import type { Line, Order } from "./order.ts";
import { settlementAccountOf, type Payment } from "./payment.ts";
import { moveOrder } from "./transition.ts";

/** The lines at what was paid for them. That differs from their price only for a kind that takes any amount. */
export function settledLines(order: Order): Line[] {
  const differenceMinor = order.paidMinor - order.walletMinor - order.externalMinor;
  return order.lines.map((line) => ({
    ...line,
    subtotalMinor: line.subtotalMinor + differenceMinor,
    platformLegMinor: line.platformLegMinor + differenceMinor,
  }));
}

/**
 * Settles a locked order whose holds are in place: its state, what was bought, the ledger and the fulfilment
 * operation, all in the caller's one transaction. `payment` is null when there was nothing to collect.
 */
export async function settleOrder(
  { kinds, hooks }: Pipeline,
  tx: Tx,
  order: Order,
  payment: Pick<Payment, "provider" | "providerChargeId" | "amountMinor" | "currency" | "paidAt"> | null,
  paidAt = payment?.paidAt ?? tx.now,
): Promise<Order> {
  const paid = await moveOrder(tx, order, "paid", {
    paidMinor: order.walletMinor + order.offsetMinor + (payment?.amountMinor ?? 0n),
    paidAt,
  });

  const shares = await forEachKind(kinds, settledLines(paid), (kind, lines) => kind.settle(tx, paid, lines));
  const settlement = payment && settlementAccountOf(payment, payment.providerChargeId);
  const reference = { type: "order", id: order.id } as const;
  await postAndCollect(
    tx,
    { type: "sale", reference, effectiveAt: paidAt, stripeObjectId: settlement?.stripeObjectId },
    [
      ...(payment && settlement ? [debit(settlement.account, money(payment.amountMinor, payment.currency))] : []),
      ...(await spendCredit(tx, paid)),
      ...shares.flat(),
    ],
  );
  for (const hook of hooks) await hook.settled?.(tx, paid, shares.flat());
  queueInvoices(
    tx,
    paid,
    paid.lines.filter((line) => line.subtotalMinor > line.discountMinor),
  );
  await requestFulfilment(tx, paid);
  return paid;
}
