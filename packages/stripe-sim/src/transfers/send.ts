import type Stripe from "stripe";
import { page } from "../api/paging.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { follow, insert, link, type World } from "../world/world.ts";
import { receivePayment } from "./seller-payment.ts";

interface Terms {
  amount: number;
  currency: string;
  destination: string;
  source?: Stripe.Charge;
  description?: string;
  metadata?: Stripe.Metadata;
  transfer_group?: string;
  /** Taken from the seller's side of the transfer, and in the transfer's currency. */
  applicationFee?: number;
}

/** Moves money to a connected account, unchecked. With a source, it becomes available when the source does. */
export function sendTransfer(world: World, terms: Terms): Stripe.Transfer {
  const { amount, currency, destination, source, applicationFee = 0 } = terms;
  if (source && !source.transfer_group && !terms.transfer_group) {
    link(world, "charge", source, "transfer_group", `group_${source.payment_intent as string}`);
  }
  const id = newId(world, "tr");
  const paymentId = newId(world, "py");
  const availableOn = follow(world, "balance_transaction", source?.balance_transaction)?.available_on;
  const transaction = book(world, {
    amount: -amount,
    available_on: availableOn,
    currency,
    reporting_category: "transfer",
    source: id,
    type: "transfer",
  });
  const transfer = insert(world, "transfer", {
    id,
    object: "transfer",
    amount,
    amount_reversed: 0,
    balance_transaction: transaction.id,
    created: world.now,
    currency,
    description: terms.description ?? null,
    destination,
    destination_payment: paymentId,
    livemode: world.livemode,
    metadata: terms.metadata ?? {},
    reversals: page(`/v1/transfers/${id}/reversals`, [], {}),
    reversed: false,
    source_transaction: source?.id ?? null,
    source_type: "card",
    transfer_group: terms.transfer_group ?? source?.transfer_group ?? null,
  });
  receivePayment(world, transfer, applicationFee);
  emit(world, "transfer.created", transfer);
  return transfer;
}
