import type Stripe from "stripe";
import { z } from "zod";
import { assertTransferable, canReceive } from "../accounts/standing.ts";
import { invalid } from "../api/errors.ts";
import { integer, text } from "../api/params.ts";
import { collectFee } from "../application-fees/collect.ts";
import { convert } from "../balance/currencies.ts";
import { feeOn } from "../charges/create.ts";
import { get, linked, type World } from "../world/world.ts";
import { paymentOf } from "./seller-payment.ts";
import { sendTransfer } from "./send.ts";

export const routingParams = z
  .strictObject({
    application_fee_amount: integer(z.int().min(0)),
    on_behalf_of: text(),
    transfer_data: z.strictObject({ amount: integer(z.int().min(1)).optional(), destination: text() }),
    transfer_group: text(),
  })
  .partial();

type Routing = z.output<typeof routingParams>;

const inSession = (param: string) => param.replace(/^\w+/, "payment_intent_data[$&]");

/** Refuses a payment that could not go where it is meant to. `named` gives a parameter's name in the request. */
export function assertRoutable(world: World, routing: Routing, amount: number, named = inSession): void {
  if (world.account) return assertDirect(world, routing);
  const { application_fee_amount: fee, on_behalf_of: merchant, transfer_data: transfer } = routing;
  const merchantParam = named("on_behalf_of");
  if (fee !== undefined && !transfer) {
    const message =
      "Can only apply an application_fee_amount to a payment that has transfer_data[destination] or is made with the Stripe-Account header.";
    throw invalid(message, named("application_fee_amount"));
  }
  if (merchant && transfer && merchant !== transfer.destination) {
    throw invalid("on_behalf_of must be the same account as transfer_data[destination].", merchantParam);
  }
  if (merchant && get(world, "account", merchant, merchantParam).capabilities?.card_payments !== "active") {
    throw invalid("The account in on_behalf_of needs to have the card_payments capability enabled.", merchantParam);
  }
  if (!transfer) return;
  const amountParam = named("transfer_data[amount]");
  if (transfer.amount && fee !== undefined) {
    throw invalid(
      "You may only specify one of application_fee_amount and transfer_data[amount].",
      amountParam,
      "parameters_exclusive",
    );
  }
  if ((transfer.amount ?? 0) > amount)
    throw invalid("transfer_data[amount] cannot exceed the payment's amount.", amountParam);
  assertTransferable(world, transfer.destination, named("transfer_data[destination]"), Boolean(merchant));
}

function assertDirect(world: World, routing: Routing): void {
  const param = (["on_behalf_of", "transfer_data"] as const).find((name) => routing[name]);
  if (param) throw invalid(`${param} cannot be used with the Stripe-Account header.`, param);
  if (linked(world, "account", world.account).capabilities?.card_payments === "active") return;
  throw invalid("You cannot create a charge on a connected account without the card_payments capability enabled.");
}

/** Transfers a captured destination charge, or the part that it names, and takes the application fee back. */
export function forwardCharge(world: World, charge: Stripe.Charge): void {
  if (!charge.transfer_data) return;
  const account = linked(world, "account", charge.transfer_data.destination);
  if (!canReceive(account)) {
    charge.transfer_data = null;
    return;
  }
  const { available_on: availableOn, currency } = linked(world, "balance_transaction", charge.balance_transaction);
  const { amount } = convert(
    world,
    Math.min(charge.transfer_data.amount ?? Infinity, charge.amount),
    charge.currency,
    currency,
  );
  const fee = feeOn(charge);
  const applicationFee = convert(world, fee, charge.currency, currency).amount;
  const transfer = sendTransfer(world, { amount, currency, destination: account.id, source: charge, applicationFee });
  charge.transfer = transfer.id;
  if (fee === 0) return;
  const paymentId = transfer.destination_payment as string;
  charge.application_fee = collectFee(world, charge, { accountId: account.id, paymentId, availableOn }).id;
  const payment = paymentOf(world, transfer);
  if (payment) payment.application_fee = charge.application_fee;
}
