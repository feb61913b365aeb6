import type Stripe from "stripe";
import { z } from "zod";
import { invalid } from "../api/errors.ts";
import { boolean, integer, metadata, text } from "../api/params.ts";
import { feeOf, feeShare, refundFee } from "../application-fees/refund.ts";
import { assertExpressible, formatAmount } from "../balance/currencies.ts";
import { book, settlePart } from "../balance/transactions.ts";
import { finishCapture } from "../charges/capture.ts";
import { emit } from "../events/emit.ts";
import { testCardOf } from "../payment-methods/test-cards.ts";
import { planRefundReversal, reverse } from "../transfers/reverse.ts";
import { newId } from "../world/random.ts";
import { follow, get, insert, platformOf, schedule, where, type World } from "../world/world.ts";

export const refundParams = z
  .strictObject({
    amount: integer(z.int().min(1)),
    charge: text(),
    metadata,
    payment_intent: text(),
    reason: z.enum(["duplicate", "fraudulent", "requested_by_customer"]),
    refund_application_fee: boolean,
    reverse_transfer: boolean,
  })
  .partial();

type RefundParams = z.output<typeof refundParams>;

export function createRefund(world: World, params: RefundParams): Stripe.Refund {
  const { reverse_transfer: reverses, refund_application_fee: refundsFee } = params;
  if (refundsFee && !reverses && !world.account) {
    throw invalid("The application fee can only be refunded together with reverse_transfer.", "refund_application_fee");
  }
  const charge = chargeToRefund(world, params);
  if (charge.source_transfer) throw invalid("The simulator takes a transfer back only by a reversal.", "charge");
  const amount = params.amount ?? charge.amount - charge.amount_refunded;
  assertRefundable(world, charge, amount);
  finishCapture(world, charge.id);
  const reversal = reverses && planRefundReversal(world, charge, amount, refundsFee);
  const directFee = refundsFee && !reversal ? feeOf(world, charge) : undefined;

  const isCard = charge.payment_method_details?.type === "card";
  const id = newId(world, isCard ? "re" : "pyr");
  const settled = settlePart(world, charge, amount);
  const transaction = book(world, {
    ...settled,
    amount: -settled.amount,
    description: isCard ? "REFUND FOR CHARGE" : "REFUND FOR PAYMENT",
    reporting_category: "refund",
    source: id,
    type: isCard ? "refund" : "payment_refund",
  });
  const refund = insert(world, "refund", {
    id,
    object: "refund",
    amount,
    application: null,
    balance_transaction: transaction.id,
    charge: charge.id,
    created: world.now,
    currency: charge.currency,
    customer: charge.customer,
    customer_account: null,
    ...(isCard && {
      destination_details: {
        card: { reference_status: "pending", reference_type: "acquirer_reference_number", type: "refund" },
        type: "card",
      },
    }),
    metadata: params.metadata ?? {},
    payment_intent: charge.payment_intent,
    payment_method: charge.payment_method,
    ...(world.state.refundOutcome === "pending" && { pending_reason: "processing" }),
    reason: params.reason ?? null,
    receipt_number: null,
    source_transfer_reversal: null,
    status: world.state.refundOutcome,
    transfer_reversal: null,
  });
  if (reversal) refund.transfer_reversal = reverse(world, reversal, { source_refund: id }).id;
  const share = directFee && feeShare(directFee, charge.amount, charge.amount_refunded, amount);
  if (share) refundFee(platformOf(world), directFee, share);
  const previous = { amount_refunded: charge.amount_refunded };
  charge.amount_refunded += amount;
  charge.refunded = charge.amount_refunded === charge.amount;
  emit(world, "refund.created", refund);
  emit(world, "charge.refunded", charge, previous);
  if (testCardOf(world, charge) === "pm_card_refundFail") {
    schedule(world, { at: world.now, name: "fail_refund", subject: id });
  }
  return refund;
}

function chargeToRefund(world: World, { charge: chargeId, payment_intent: intentId }: RefundParams): Stripe.Charge {
  if (chargeId && intentId) {
    throw invalid("You may only specify one of charge and payment_intent.", "charge", "parameters_exclusive");
  }
  const intent = intentId ? get(world, "payment_intent", intentId, "payment_intent") : undefined;
  if (!chargeId && !intent) {
    throw invalid("One of charge and payment_intent must be provided.", undefined, "parameter_missing");
  }
  const charge = chargeId ? get(world, "charge", chargeId, "charge") : follow(world, "charge", intent?.latest_charge);
  if (charge?.paid) return charge;
  throw invalid(`${chargeId ?? intentId} has no successful payment to refund.`, undefined, "charge_not_refundable");
}

function assertRefundable(world: World, charge: Stripe.Charge, amount: number): void {
  if (charge.refunded) {
    throw invalid(`Charge ${charge.id} has already been refunded.`, undefined, "charge_already_refunded");
  }
  if (where(world, "dispute", "charge", charge.id).some((dispute) => !dispute.is_charge_refundable)) {
    throw invalid(`Charge ${charge.id} has been charged back; cannot issue a refund.`, undefined, "charge_disputed");
  }
  assertExpressible(amount, charge.currency, "amount");
  const left = charge.amount - charge.amount_refunded;
  if (amount > left) {
    const [wanted, possible] = [amount, left].map((sum) => formatAmount(sum, charge.currency));
    throw invalid(`Refund amount (${wanted}) is greater than unrefunded amount on charge (${possible}).`, "amount");
  }
}
