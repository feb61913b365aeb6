import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { serviceView } from "../../orders/details.ts";
import { readOrder } from "../../orders/order.ts";
import type { Payments } from "../../payments/context.ts";
import { decideTransfer } from "../../payments/providers/manual/decide.ts";
import { awaitsRest, lockTransfer, receivedOf, type BankTransfer } from "../../payments/providers/manual/transfer.ts";
import { audit, moneyIn } from "../../platform/audit/record.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { atomicRoute, type Call, type Route } from "../../platform/http/route.ts";
import { giveBack, stopWaiting } from "./conclude.ts";
import { restateTransfer } from "./restate.ts";

/** An operator's words on a bank transfer. They stand above payments, because each can end in a refund. */
export function bankTransferRoutes(payments: Payments): Route[] {
  async function onTransfer(tx: Tx, reference: string, act: (transfer: BankTransfer) => Promise<void>) {
    const transfer = await lockTransfer(tx, reference);
    await act(transfer);
    return serviceView(payments, tx, await readOrder(tx, transfer.order.id));
  }

  return [
    atomicRoute(api.approveManualPayment, (tx, call) =>
      onTransfer(tx, call.params.reference, (transfer) => approve(payments, tx, transfer, call)),
    ),
    atomicRoute(api.correctManualPayment, (tx, call) =>
      onTransfer(tx, call.params.reference, (transfer) => correct(payments, tx, transfer, call)),
    ),
    atomicRoute(api.rejectManualPayment, (tx, call) =>
      onTransfer(tx, call.params.reference, (transfer) => reject(payments, tx, transfer, call)),
    ),
  ];
}

async function approve(
  payments: Payments,
  tx: Tx,
  transfer: BankTransfer,
  { body, caller: actor, idempotencyKey }: Call<typeof api.approveManualPayment>,
): Promise<void> {
  const { currency, amount_minor: amountMinor, difference, reason } = body;
  const before = awaitsRest(transfer.booked) ? receivedOf(transfer.booked) : null;
  if (!before && (transfer.decision || !difference))
    return decideTransfer(payments, tx, transfer, { received: money(amountMinor, currency), actor, reason });

  // Two equal parts look like one that was sent twice.
  if (before && idempotencyKey === undefined)
    throw Refusal.ofField("invalid_request", "Idempotency-Key", "is required to add to a transfer that came in part");
  if (before && currency !== transfer.order.currency)
    throw Refusal.ofField("currency_mismatch", "currency", `must be ${transfer.order.currency}, as the first part was`);
  await audit(tx, {
    actor,
    reason,
    action: "manual_payment.approved",
    subjectId: transfer.order.id,
    money: moneyIn(money(amountMinor, currency)),
  });
  const total = money((before?.amountMinor ?? 0n) + amountMinor, currency);
  await restateTransfer(payments, tx, transfer, { total, difference, actor });
}

async function correct(
  payments: Payments,
  tx: Tx,
  transfer: BankTransfer,
  { body, caller: actor }: Call<typeof api.correctManualPayment>,
): Promise<void> {
  const { currency, amount_minor: amountMinor, difference, reason } = body;
  if (transfer.booked.length === 0 && (!transfer.decision || amountMinor === 0n))
    throw new Refusal("order_not_paid", `Nothing has been recorded under ${transfer.reference}.`);
  await audit(tx, {
    actor,
    reason,
    action: "manual_payment.corrected",
    subjectId: transfer.order.id,
    money: moneyIn(money(amountMinor, currency)),
  });
  await restateTransfer(payments, tx, transfer, { total: money(amountMinor, currency), difference, actor });
}

async function reject(
  payments: Payments,
  tx: Tx,
  transfer: BankTransfer,
  { body: { reason }, caller: actor }: Call<typeof api.rejectManualPayment>,
): Promise<void> {
  await decideTransfer(payments, tx, transfer, { received: null, actor, reason });
  if (transfer.decision) return;
  await stopWaiting(tx, transfer.order.id);
  for (const part of transfer.booked) await giveBack(payments, tx, part, { difference: "return", actor });
}
