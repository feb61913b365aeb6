import { fulfilments } from "@moneyspine/db";
import { appendRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import type { Order } from "../order.ts";
import { orderFacts } from "../view.ts";

/** Records that the shop owes the buyer this order. Every attempt to say so carries the one event's id. */
export async function requestFulfilment(tx: Tx, order: Order): Promise<void> {
  const fulfilment = { id: tx.newId("ful"), purpose: "deliver" } as const;
  const event = await publishEvent(tx, "order.paid", order.id, { order: orderFacts(order), fulfilment });
  appendRow(tx, fulfilments, { ...fulfilment, orderId: order.id, eventId: event.id, createdAt: tx.now });

  if (event.deliveries === 0) {
    const message =
      "Orders were paid while no webhook endpoint took order.paid. Add one, then resend the unsent events.";
    await raiseNotice(tx, "fulfilment_unsent", "order.paid", message);
  }
}
