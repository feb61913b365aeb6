import { Refusal } from "@moneyspine/contract";
import { manualDecisions, paymentAttempts } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import type { OrderHook } from "../../../orders/hook.ts";
import type { Order } from "../../../orders/order.ts";
import type { Settings } from "../../../platform/config/settings.ts";
import { matches } from "../../../platform/database/paging.ts";
import { one, type Queries } from "../../../platform/database/pool.ts";
import type { Random } from "../../../platform/ids.ts";
import { raiseNotice } from "../../../platform/notices/notice.ts";
import type { Store } from "../../../platform/store.ts";
import type { PaymentSnapshot } from "../../../stripe/payment-intents.ts";
import type { PaymentProvider } from "../provider.ts";

/** Bank transfers. What an operator decides stands where Stripe's answer would. */
export const manualProvider = ({ db }: Store): PaymentProvider => ({
  whyNotChargeable: () => null,
  stepMinor: () => 1n,
  roundUp: (amount) => amount.amountMinor,
  read: (reference) => readTransfer(db, reference),
  // There is no session to close. The attempt's own close reason is what `read` reports.
  close: async () => undefined,
  whyNotRefundable: () => null,
  async beginRefund(tx, { id, orderId, amount }) {
    const message = `Send ${formatMoney(amount)} to the buyer of ${orderId} by bank transfer, then complete the refund.`;
    await raiseNotice(tx, "refund_to_send", id, message);
    return "pending";
  },
  refundCall: null,
  readCharge: async () => ({ refunds: [], disputes: [], transactions: [] }),
});

export async function readTransfer(db: Queries, reference: string): Promise<PaymentSnapshot> {
  const { closeReason, decision } = one(
    await db
      .select({ closeReason: paymentAttempts.closeReason, decision: manualDecisions })
      .from(paymentAttempts)
      .leftJoin(manualDecisions, eq(manualDecisions.attemptId, paymentAttempts.id))
      .where(isTransfer(reference)),
  );
  const known = { url: null, paymentId: null, buyerEmail: null };
  if (!decision) return { ...known, status: closeReason ? "expired" : "open" };
  const { amountMinor, currency, decidedAt: paidAt } = decision;
  if (amountMinor === null || currency === null) return { ...known, status: "failed" };
  const charge = {
    chargeId: reference,
    amount: money(amountMinor, currency),
    paidAt,
    receiptUrl: null,
    invoiceId: null,
    consentAccepted: false,
  };
  return { ...known, status: "succeeded", charge };
}

export const isTransfer = (reference?: string) =>
  and(eq(paymentAttempts.provider, "manual"), matches(paymentAttempts.providerReference, reference));

/** An ISO 11649 creditor reference, whose check digits let a bank catch a typing mistake. */
function creditorReference(random: Random): string {
  const digits = String(random(8).readBigUInt64BE() % 10n ** 12n).padStart(12, "0");
  // R and F count as 27 and 15.
  return `RF${String(98n - (BigInt(`${digits}271500`) % 97n)).padStart(2, "0")}${digits}`;
}

/** Gives a new order the reference that its buyer is to quote. */
export const bankTransferHook = ({ random }: Store): OrderHook => ({
  async awaitsPayment(tx, order) {
    if (order.provider !== "manual") return;
    const id = tx.newId("int");
    await tx.insert(paymentAttempts).values({
      id,
      orderId: order.id,
      provider: "manual",
      idempotencyKey: id,
      request: {},
      state: "open",
      providerReference: creditorReference(random),
      createdAt: tx.now,
    });
  },
});

/** A transfer holds stock for days without paying, so buyers get the choice only where the shop has set it up. */
export function assertBrowserMayUse(settings: Settings, provider: Order["provider"]): void {
  if (provider === "manual" && settings.BANK_TRANSFER_INSTRUCTIONS === undefined) {
    throw Refusal.ofField("wrong_provider", "provider", "can be manual only once BANK_TRANSFER_INSTRUCTIONS is set");
  }
}
