import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { convert, settlementCurrency } from "../balance/currencies.ts";
import { book, settlePart, stripeFee } from "../balance/transactions.ts";
import { capturedCharge } from "../charges/capture.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { daySeconds, get, insert, linked, type World } from "../world/world.ts";
import { noEvidence } from "./evidence.ts";

/** What the buyer's bank claims. */
export interface DisputeOptions {
  /** In the charge's currency. Defaults to the whole charge, whatever has been refunded. */
  amount?: number;
  /** In euro cents. Defaults to 1500. */
  fee?: number;
  /** Only asks, and moves no money until `escalateDispute`. */
  inquiry?: boolean;
}

export const disputeOutcomes = ["won", "lost", "warning_closed"] as const;

type Outcome = (typeof disputeOutcomes)[number];

const defaultFee = 1500;
const responseSeconds = 14 * daySeconds;

const closesFrom: Record<Outcome, string[]> = {
  won: ["needs_response", "lost"],
  lost: ["needs_response"],
  warning_closed: ["warning_needs_response"],
};

export function openDispute(world: World, chargeId: string, options: DisputeOptions = {}): Stripe.Dispute {
  const charge = capturedCharge(world, chargeId);
  const { amount = charge.amount, fee = defaultFee, inquiry = false } = options;
  const dispute = insert(world, "dispute", {
    id: newId(world, "du"),
    object: "dispute",
    amount,
    balance_transactions: [],
    charge: charge.id,
    created: world.now,
    currency: charge.currency,
    enhanced_eligibility_types: [],
    evidence: noEvidence(),
    evidence_details: {
      due_by: world.now + responseSeconds,
      enhanced_eligibility: {},
      has_evidence: false,
      past_due: false,
      submission_count: 0,
      submission_method: "not_submitted",
    },
    intended_submission_method: null,
    is_charge_refundable: inquiry,
    livemode: world.livemode,
    metadata: {},
    payment_intent: charge.payment_intent,
    reason: "fraudulent",
    status: inquiry ? "warning_needs_response" : "needs_response",
  });
  charge.disputed = true;
  world.state.disputeFees[dispute.id] = fee;
  if (!inquiry) moveFunds(world, dispute, "dispute");
  emit(world, "charge.dispute.created", dispute);
  if (!inquiry) emit(world, "charge.dispute.funds_withdrawn", dispute);
  return dispute;
}

export function escalateDispute(world: World, disputeId: string): Stripe.Dispute {
  const dispute = get(world, "dispute", disputeId);
  const { status } = dispute;
  if (status !== "warning_needs_response") throw invalid(`${dispute.id} is ${status} and not an open inquiry.`);
  dispute.status = "needs_response";
  dispute.is_charge_refundable = false;
  dispute.evidence_details.due_by = world.now + responseSeconds;
  moveFunds(world, dispute, "dispute");
  emit(world, "charge.dispute.updated", dispute, { status });
  emit(world, "charge.dispute.funds_withdrawn", dispute);
  return dispute;
}

export function closeDispute(world: World, disputeId: string, outcome: Outcome): Stripe.Dispute {
  const dispute = get(world, "dispute", disputeId);
  const { status } = dispute;
  if (!closesFrom[outcome].includes(status)) throw invalid(`${dispute.id} is ${status} and cannot become ${outcome}.`);
  dispute.status = outcome;
  dispute.is_charge_refundable = outcome !== "lost";
  if (outcome === "won") moveFunds(world, dispute, "dispute_reversal");
  emit(world, "charge.dispute.closed", dispute, { status });
  if (outcome === "won") emit(world, "charge.dispute.funds_reinstated", dispute);
  return dispute;
}

function moveFunds(world: World, dispute: Stripe.Dispute, category: "dispute" | "dispute_reversal"): void {
  const settled = settlePart(world, linked(world, "charge", dispute.charge), dispute.amount);
  const { amount, currency } = settled;
  const fee = convert(world, world.state.disputeFees[dispute.id] ?? defaultFee, settlementCurrency, currency);
  const isWithdrawal = category === "dispute";
  dispute.balance_transactions.push(
    book(world, {
      ...settled,
      amount: isWithdrawal ? -amount : amount,
      description: isWithdrawal ? "Chargeback withdrawal" : "Chargeback reversal",
      fee_details: isWithdrawal ? stripeFee(fee.amount, currency, "Dispute fee") : [],
      reporting_category: category,
      source: dispute.id,
      type: "adjustment",
    }),
  );
}
