import { Refusal } from "@moneyspine/contract";
import { sellerEarnings } from "@moneyspine/db";
import { and, eq, gt, isNull, or } from "drizzle-orm";
import { netLegs, type Leg } from "../../ledger/posting/legs.ts";
import type { OrderHook } from "../../orders/hook.ts";
import { destinationOf } from "../../orders/kind.ts";
import { lockOrder } from "../../orders/order.ts";
import type { Payments } from "../../payments/context.ts";
import { audit } from "../../platform/audit/record.ts";
import { addSeconds, daySeconds, minuteSeconds } from "../../platform/clock.ts";
import { matches } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { firstDisputedAt } from "../../refunds/disputes/dispute.ts";
import { readSeller } from "../sellers/seller.ts";
import { recoverWriteOff } from "./adjust.ts";
import { addEarning, updateEarning } from "./earning.ts";

/** How long Stripe's own events get to report a destination transfer or a reversal before the job asks. */
const eventGraceSeconds = minuteSeconds;

const sellerLegs = (legs: readonly Leg[]) =>
  netLegs(legs).flatMap((leg) => (leg.type === "seller_payable" ? [leg] : []));

/** Keeps each seller's earnings on an order in step with what the ledger is told about it. */
export const earningsHook = ({ settings, kinds }: Pick<Payments, "settings" | "kinds">): OrderHook => ({
  async settled(tx, order, legs) {
    for (const { ownerId: sellerId, currency, amountMinor } of sellerLegs(legs)) {
      const seller = await readSeller(tx, sellerId);
      const heldUntil = seller.releaseOnCall
        ? null
        : addSeconds(order.paidAt ?? tx.now, (seller.holdDays ?? settings.SELLER_HOLD_DAYS) * daySeconds);
      const terms = destinationOf(kinds, order)
        ? { releaseAt: tx.now, awaitsDestinationTransfer: true, checkAt: addSeconds(tx.now, eventGraceSeconds) }
        : { releaseAt: heldUntil };
      const adding = addEarning(tx, { sellerId, orderId: order.id, currency }, -amountMinor, terms);
      if (!terms.awaitsDestinationTransfer) tx.pipeline(adding);
      // An earlier payment that settled nothing may have made the row, and says nothing of this one's transfer.
      else if (!(await adding).awaitsDestinationTransfer) await updateEarning(tx, (await adding).id, terms);
    }
  },

  async linesChanged(tx, order, legs) {
    // guard: refund-reduces-earnings
    for (const { ownerId: sellerId, currency, amountMinor } of sellerLegs(legs)) {
      const earning = await addEarning(tx, { sellerId, orderId: order.id, currency }, -amountMinor, {
        releaseAt: tx.now,
      });
      if (earning.dueMinor < 0n) await updateEarning(tx, earning.id, { checkAt: tx.now });
      else if (amountMinor < 0n) await recoverWriteOff(tx, earning, await firstDisputedAt(tx, order.id));
    }
  },
});

export async function releaseOrder(
  tx: Tx,
  orderId: string,
  sellerId: string | undefined,
  actor: string,
): Promise<number> {
  const { state } = await lockOrder(tx, orderId);
  const { releaseAt } = sellerEarnings;
  const released = await tx
    .update(sellerEarnings)
    .set({ releaseAt: tx.now })
    .where(
      and(
        eq(sellerEarnings.orderId, orderId),
        matches(sellerEarnings.sellerId, sellerId),
        or(isNull(releaseAt), gt(releaseAt, tx.now)),
      ),
    )
    .returning();
  // An order that was never paid can still hold a seller's money: that of a destination transfer which somebody reversed.
  if (state !== "paid" && released.length === 0) throw new Refusal("order_not_paid", `The order is ${state}.`);
  if (released.length > 0) await audit(tx, { actor, action: "order.released", subjectId: orderId });
  return released.length;
}
