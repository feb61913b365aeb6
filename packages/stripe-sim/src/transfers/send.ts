import type Stripe from "stripe";
import { page } from "../api/paging.ts";
import { settle } from "../balance/currencies.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { follow, insert, type World } from "../world/world.ts";

interface Terms {
  amount: number;
  currency: string;
  destination: string;
  source?: Stripe.Charge;
  description?: string;
  metadata?: Stripe.Metadata;
  transfer_group?: string;
  /** Taken from the seller's side of the transfer. */
  applicationFee?: number;
}

/** Moves money to a connected account, unchecked. With a source, it becomes available when the source does. */
export function sendTransfer(world: World, terms: Terms): Stripe.Transfer {
  const { amount, currency, destination, source, applicationFee } = terms;
  const id = newId(world, "tr");
  const paymentId = newId(world, "py");
  const availableOn = follow(world, "balance_transaction", source?.balance_transaction)?.available_on;
  const settled = settle(world, amount, currency);
  const transaction = book(world, {
    amount: -settled.amount,
    available_on: availableOn,
    exchange_rate: settled.rate,
    reporting_category: "transfer",
    source: id,
    type: "transfer",
  });
  book(
    { ...world, account: destination },
    {
      amount,
      available_on: availableOn,
      currency,
      fee_details: applicationFee
        ? [
            {
              amount: applicationFee,
              application: null,
              currency,
              description: "Application fee",
              type: "application_fee",
            },
          ]
        : [],
      reporting_category: "charge",
      source: paymentId,
      type: "payment",
    },
  );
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
  emit(world, "transfer.created", transfer);
  return transfer;
}
