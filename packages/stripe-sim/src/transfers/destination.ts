import type Stripe from "stripe";
import { assertTransferable, canReceive } from "../accounts/standing.ts";
import { invalid } from "../api/errors.ts";
import { collectFee } from "../application-fees/collect.ts";
import { convert } from "../balance/currencies.ts";
import { get, linked, type World } from "../world/world.ts";
import { paymentOf } from "./seller-payment.ts";
import { sendTransfer } from "./send.ts";

interface Routing {
  application_fee_amount?: number;
  on_behalf_of?: string;
  transfer_data?: { destination: string };
}

const inSession = (param: string) => param.replace(/^\w+/, "payment_intent_data[$&]");

/** Refuses a payment that could not go where it is meant to. `named` gives a parameter's name in the request. */
export function assertRoutable(world: World, routing: Routing = {}, named = inSession): void {
  const { application_fee_amount: fee, on_behalf_of: merchant, transfer_data: transfer } = routing;
  const merchantParam = named("on_behalf_of");
  if (fee !== undefined && !transfer) {
    const message = "Can only apply an application_fee_amount to a payment that has transfer_data[destination].";
    throw invalid(message, named("application_fee_amount"));
  }
  if (merchant && transfer && merchant !== transfer.destination) {
    throw invalid("on_behalf_of must be the same account as transfer_data[destination].", merchantParam);
  }
  if (merchant && get(world, "account", merchant, merchantParam).capabilities?.card_payments !== "active") {
    throw invalid("The account in on_behalf_of needs to have the card_payments capability enabled.", merchantParam);
  }
  if (!transfer) return;
  assertTransferable(world, transfer.destination, named("transfer_data[destination]"), Boolean(merchant));
}

/** Transfers all that a captured destination charge settled as, and takes the application fee back. */
export function forwardCharge(world: World, charge: Stripe.Charge): void {
  if (!charge.transfer_data) return;
  const account = linked(world, "account", charge.transfer_data.destination);
  if (!canReceive(account)) {
    charge.transfer_data = null;
    return;
  }
  const { amount, currency } = linked(world, "balance_transaction", charge.balance_transaction);
  const fee = Math.min(charge.application_fee_amount ?? 0, charge.amount);
  const applicationFee = convert(world, fee, charge.currency, currency).amount;
  const transfer = sendTransfer(world, { amount, currency, destination: account.id, source: charge, applicationFee });
  charge.transfer = transfer.id;
  if (fee === 0) return;
  charge.application_fee = collectFee(world, transfer, fee, charge.currency).id;
  const payment = paymentOf(world, transfer);
  if (payment) payment.application_fee = charge.application_fee;
}
