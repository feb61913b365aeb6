import type Stripe from "stripe";
import { applicationOf } from "../accounts/application.ts";
import { page } from "../api/paging.ts";
import { settle } from "../balance/currencies.ts";
import { book } from "../balance/transactions.ts";
import { feeOn } from "../charges/create.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";

/** The seller's payment that a fee is taken from: the direct charge itself, or what a transfer made. */
interface Payment {
  accountId: string;
  paymentId: string;
  availableOn: number;
}

/** The platform's side of a charge's fee, which is in the charge's currency. The seller's is part of their payment. */
export function collectFee(
  world: World,
  charge: Stripe.Charge,
  { accountId, paymentId, availableOn }: Payment,
): Stripe.ApplicationFee {
  const [amount, currency] = [feeOn(charge), charge.currency];
  const id = newId(world, "fee");
  const transaction = book(world, {
    ...settle(world, amount, currency),
    available_on: availableOn,
    reporting_category: "platform_earning",
    source: id,
    type: "application_fee",
  });
  const fee = insert(world, "application_fee", {
    id,
    object: "application_fee",
    account: accountId,
    amount,
    amount_refunded: 0,
    application: applicationOf(world),
    balance_transaction: transaction.id,
    charge: paymentId,
    created: world.now,
    currency,
    fee_source: { charge: paymentId, type: "charge" },
    livemode: world.livemode,
    originating_transaction: charge.id === paymentId ? null : charge.id,
    refunded: false,
    refunds: page(`/v1/application_fees/${id}/refunds`, [], {}),
  });
  emit(world, "application_fee.created", fee);
  return fee;
}
