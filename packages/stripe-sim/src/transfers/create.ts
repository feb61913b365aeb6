import type Stripe from "stripe";
import { z } from "zod";
import { assertTransferable } from "../accounts/standing.ts";
import { invalid } from "../api/errors.ts";
import { integer, metadata, text } from "../api/params.ts";
import { currencyCode, formatAmount } from "../balance/currencies.ts";
import { fundsOf } from "../balance/funds.ts";
import { capturedCharge } from "../charges/capture.ts";
import { get, linked, where, type World } from "../world/world.ts";
import { sendTransfer } from "./send.ts";

export const transferParams = z
  .strictObject({ description: text(), metadata, source_transaction: text(), transfer_group: text() })
  .partial()
  .extend({ amount: integer(z.int().min(1)), currency: currencyCode, destination: text() });

type TransferParams = z.output<typeof transferParams>;

export function createTransfer(world: World, params: TransferParams): Stripe.Transfer {
  assertTransferable(world, params.destination, "destination");
  const source = params.source_transaction ? sourceOf(world, params.source_transaction, params) : undefined;
  const awaitsSource = source && linked(world, "balance_transaction", source.balance_transaction).status === "pending";
  if (!awaitsSource && params.amount > (fundsOf(world).get(params.currency)?.available ?? 0)) {
    throw invalid("You have insufficient available funds in your Stripe account.", undefined, "balance_insufficient");
  }
  return sendTransfer(world, { ...params, source });
}

function sourceOf(world: World, chargeId: string, params: TransferParams): Stripe.Charge {
  const charge = capturedCharge(world, get(world, "charge", chargeId, "source_transaction").id);
  const { amount, currency } = linked(world, "balance_transaction", charge.balance_transaction);
  if (params.currency !== currency) {
    const message = `The currency of source_transaction's balance transaction (${currency}) must be the same as the transfer currency (${params.currency}).`;
    throw invalid(message, "source_transaction");
  }
  const taken = where(world, "transfer", "source_transaction", charge.id)
    .map((transfer) => -linked(world, "balance_transaction", transfer.balance_transaction).amount)
    .reduce((sum, part) => sum + part, 0);
  if (taken + params.amount > amount) {
    const message = `Transfers using this transaction as a source must not exceed the source amount of ${formatAmount(amount, currency)}.`;
    throw invalid(message, "amount");
  }
  return charge;
}
