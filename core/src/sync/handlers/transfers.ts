import { transfers } from "@moneyspine/db";
import { and, eq, isNull, or } from "drizzle-orm";
import { findForgotten } from "../../marketplace/transfers/forgotten.ts";
import { recordTransferActivity } from "../../marketplace/transfers/record.ts";
import { syncDestinationTransfer } from "../../marketplace/transfers/sync.ts";
import { destinationOf } from "../../orders/kind.ts";
import { readOrder } from "../../orders/order.ts";
import type { Payments } from "../../payments/context.ts";
import { chargeOfApplicationFee } from "../../stripe/application-fees.ts";
import { findTransferOrigin, readTransferActivity } from "../../stripe/transfers.ts";
import type { EventHandler } from "../inbox/handler.ts";
import { onCharge } from "./charges.ts";

/** A transfer is ours if we made it, or if Stripe made it for one of our destination charges. */
export function transferEventHandlers(payments: Payments): EventHandler[] {
  const { db, kinds } = payments;
  const onDestinationCharge = (chargeId: string | null) =>
    onCharge(payments, chargeId, async (payment, event) => {
      const destination = destinationOf(kinds, await readOrder(db, payment.orderId));
      await (destination
        ? syncDestinationTransfer(payments, payment, destination.sellerId, event.commit)
        : event.commit(async () => {}));
    });

  return [
    {
      objectType: "transfer",
      eventTypes: ["transfer.created", "transfer.reversed"],
      async recognize(id) {
        const transfer = await findTransferOrigin(payments, id);
        if (!transfer) return null;
        if (transfer.isDestinationTransfer) return onDestinationCharge(transfer.sourceChargeId);

        const unanswered = and(
          eq(transfers.id, transfer.claimedId ?? ""),
          eq(transfers.type, "transfer"),
          isNull(transfers.providerId),
        );
        const [row] = await db
          .select()
          .from(transfers)
          .where(or(eq(transfers.providerId, id), unanswered));
        const earningOf = row ? async () => row.earningId : await findForgotten(payments, transfer);
        if (!earningOf) return null;
        return async (event) => {
          const activity = await readTransferActivity(payments, id);
          await event.commit(async (tx) => recordTransferActivity(payments, tx, await earningOf(tx), activity));
        };
      },
    },
    {
      objectType: "application_fee",
      eventTypes: ["application_fee.created", "application_fee.refunded"],
      recognize: async (id) => onDestinationCharge(await chargeOfApplicationFee(payments, id)),
    },
  ];
}
