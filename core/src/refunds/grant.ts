import { Refusal } from "@moneyspine/contract";
import type { RefundRequest } from "@moneyspine/contract/api";
import { refunds } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { credit, debit } from "../ledger/posting/legs.ts";
import type { Order } from "../orders/order.ts";
import { owedAccount } from "../orders/payment.ts";
import { unfinishedAfterSeconds } from "../payments/attempts/attempt.ts";
import type { Payments } from "../payments/context.ts";
import { audit, moneyOut } from "../platform/audit/record.ts";
import { addSeconds } from "../platform/clock.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { fingerprint } from "../platform/json.ts";
import { addCredit, type NewCredit } from "../wallet/credits.ts";
import { postAndCollect } from "../wallet/debt.ts";
import { walletOf } from "../wallet/holds.ts";
import { chargeExcess } from "./excess.ts";
import { changeOwed } from "./outflow.ts";
import type { RefundTerms } from "./plan.ts";
import { prepareRefund, type RefundSubject } from "./prepare.ts";
import { announceRefund, findRefund, insertRefund, refundPosting, type Refund } from "./refund.ts";
import { changeLines } from "./reverse.ts";

export interface GrantRequest
  extends
    RefundTerms,
    RefundSubject,
    Partial<Pick<RefundRequest, "goodwill" | "restock" | "reason" | "expected_amount_minor">> {
  unitIds?: string[];
  key: string;
  origin: Refund["origin"];
  actor: string;
}

/** The refund that this key has made, if any. Another request under the same key is refused. */
export async function refundUnderKey(db: Queries, orderId: string, request: GrantRequest): Promise<Refund | undefined> {
  const earlier = await findRefund(db, and(eq(refunds.orderId, orderId), eq(refunds.idempotencyKey, request.key)));
  if (earlier && earlier.requestHash !== requestHashOf(request)) throw new Refusal("idempotency_key_reused");
  return earlier;
}

const requestHashOf = (request: GrantRequest) => fingerprint({ ...request, actor: undefined });

/** Grants a refund of a locked order and pays its wallet part. The external part is left to `sendRefund` or a person. */
export async function grantRefund(payments: Payments, tx: Tx, order: Order, request: GrantRequest): Promise<Refund> {
  const earlier = await refundUnderKey(tx, order.id, request);
  if (earlier) return earlier;

  const { payment, provider, currency, plan, restored } = await prepareRefund(payments, tx, order, request);
  const dueMinor = plan.externalMinor + plan.walletMinor;
  if (dueMinor !== (request.expected_amount_minor ?? dueMinor))
    throw new Refusal("amount_changed", `The refund now comes to ${formatMoney(money(dueMinor, currency))}.`);
  const { allocations, ...parts } = plan;
  const { destination, goodwill = false, restock, unitIds, actor, reason } = request;
  const id = tx.newId("ref");
  const legs = await changeLines(payments, tx, order, "reverse", {
    referenceId: id,
    cause: "refund",
    allocations,
    forced: false,
    destination,
    goodwill,
    restock,
    unitIds,
  });
  if (payment && plan.carriedMinor > 0n) {
    await changeOwed(tx, payment, { owedMinor: payment.owedMinor - plan.carriedMinor });
    legs.push(debit(owedAccount(payment), money(plan.carriedMinor, currency)));
  }
  if (payment && plan.excessMinor > 0n) {
    const changes = { excessMinor: payment.excessMinor + plan.excessMinor, debtorId: walletOf(order).customerId };
    await changeOwed(tx, payment, changes);
    legs.push(...(await chargeExcess(tx, { ...payment, ...changes }, plan.excessMinor, { forced: false })));
  }
  legs.push(credit(accounts.adjustments, money(plan.forfeitedMinor, currency)));

  const amount = money(plan.externalMinor, currency);
  const state =
    amount.amountMinor > 0n
      ? await payments.providers[provider].beginRefund(tx, { id, orderId: order.id, amount })
      : "succeeded";
  const refund = await insertRefund(
    tx,
    {
      id,
      orderId: order.id,
      paymentId: payment?.id,
      provider,
      idempotencyKey: request.key,
      requestHash: requestHashOf(request),
      origin: request.origin,
      state,
      currency,
      ...parts,
      goodwill,
      checkAt: state === "requested" ? addSeconds(tx.now, unfinishedAfterSeconds) : null,
      createdAt: tx.now,
    },
    legs,
  );
  await audit(tx, {
    actor,
    action: "refund.requested",
    subjectId: id,
    reason,
    money: moneyOut(money(dueMinor, currency)),
  });

  if (refund.walletMinor > 0n) await payToWallet(tx, order, refund, restored);
  if (refund.state === "succeeded") await announceRefund(tx, "refund.succeeded", refund);
  return refund;
}

/** Credit that the order spent returns on its old terms. The rest stands in for the buyer's own money, so it is bought. */
async function payToWallet(tx: Tx, order: Order, refund: Refund, restored: NewCredit[]): Promise<void> {
  const { id: sourceId, currency, walletMinor, restoredMinor } = refund;
  const credits = [
    ...restored,
    { amountMinor: walletMinor - restoredMinor, origin: "bought", expiresAt: null, sourceId } as const,
  ];
  await postAndCollect(tx, refundPosting("refund_credited", refund, tx.now), [
    debit(accounts.refundsPayable, money(walletMinor, currency)),
    await addCredit(tx, walletOf({ ...order, currency }), credits),
  ]);
}
