import type Stripe from "stripe";
import { page } from "../api/paging.ts";
import { settle } from "../balance/currencies.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { insert, linked, type World } from "../world/world.ts";

/** The platform's side of a fee, which is in the charge's currency. The seller's is part of the payment that the transfer made. */
export function collectFee(
  world: World,
  transfer: Stripe.Transfer,
  amount: number,
  currency: string,
): Stripe.ApplicationFee {
  const id = newId(world, "fee");
  const transaction = book(world, {
    ...settle(world, amount, currency),
    available_on: linked(world, "balance_transaction", transfer.balance_transaction).available_on,
    reporting_category: "platform_earning",
    source: id,
    type: "application_fee",
  });
  const payment = transfer.destination_payment as string;
  const fee = insert(world, "application_fee", {
    id,
    object: "application_fee",
    account: linked(world, "account", transfer.destination).id,
    amount,
    amount_refunded: 0,
    application: world.state.accountId.replace("acct_", "ca_"),
    balance_transaction: transaction.id,
    charge: payment,
    created: world.now,
    currency,
    fee_source: { charge: payment, type: "charge" },
    livemode: world.livemode,
    originating_transaction: transfer.source_transaction,
    refunded: false,
    refunds: page(`/v1/application_fees/${id}/refunds`, [], {}),
  });
  emit(world, "application_fee.created", fee);
  return fee;
}
