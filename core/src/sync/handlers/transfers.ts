import { transfers } from "@moneyspine/db";
import { and, eq, isNull, or } from "drizzle-orm";
import type Stripe from "stripe";
import { findForgotten } from "../../marketplace/transfers/forgotten.ts";
import { recordTransferActivity, syncDestinationTransfer } from "../../marketplace/transfers/sync.ts";
import { destinationOf } from "../../orders/kind.ts";
import { readOrder } from "../../orders/order.ts";
import type { Payments } from "../../payments/context.ts";
import { expanded, findAtStripe, stripeId } from "../../stripe/client.ts";
import { claimedRow } from "../../stripe/metadata.ts";
import { readTransferAtStripe } from "../../stripe/transfers.ts";
import type { EventHandler } from "../inbox/handler.ts";
import { onCharge } from "./charges.ts";

/** A transfer is ours if we made it, or if Stripe made it for one of our destination charges. */
export function transferEventHandlers(payments: Payments): EventHandler[] {
  const { db, stripe, kinds, installation } = payments;

  const onDestinationCharge = (charge: string | Stripe.Charge | null | undefined) => {
    const chargeId = stripeId(charge);
    if (chargeId === null) return null;
    return onCharge(payments, chargeId, async (payment, event) => {
      const destination = destinationOf(kinds, await readOrder(db, payment.orderId));
      await (destination
        ? syncDestinationTransfer(payments, payment, destination.sellerId, event.commit)
        : event.commit(async () => {}));
    });
  };

  return [
    {
      objectType: "transfer",
      eventTypes: ["transfer.created", "transfer.reversed"],
      async recognize(id) {
        const transfer = await findAtStripe(stripe.v1.transfers.retrieve(id, { expand: ["source_transaction"] }));
        if (!transfer) return null;
        const source = expanded(transfer.source_transaction);
        if (stripeId(source?.transfer) === id) return onDestinationCharge(source);

        const unanswered = and(
          eq(transfers.id, claimedRow(installation.id, transfer, "transfer") ?? ""),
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
          const findings = await readTransferAtStripe(payments, id);
          await event.commit(async (tx) => recordTransferActivity(payments, tx, await earningOf(tx), findings));
        };
      },
    },
    {
      objectType: "application_fee",
      eventTypes: ["application_fee.created", "application_fee.refunded"],
      recognize: async (id) =>
        onDestinationCharge((await findAtStripe(stripe.v1.applicationFees.retrieve(id)))?.originating_transaction),
    },
  ];
}
