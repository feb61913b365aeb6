import type Stripe from "stripe";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { daySeconds, insert, type World } from "../world/world.ts";

type Terms = Pick<Stripe.Payout, "amount" | "automatic" | "currency"> &
  Partial<Pick<Stripe.Payout, "description" | "metadata" | "statement_descriptor">>;

/** Sends money to the bank, unchecked. */
export function sendPayout(world: World, terms: Terms): Stripe.Payout {
  const { amount, automatic, currency, description = null } = terms;
  const id = newId(world, "po");
  const transaction = book(world, {
    amount: -amount,
    currency,
    description,
    reporting_category: "payout",
    source: id,
    type: "payout",
  });
  const payout = insert(world, "payout", {
    id,
    object: "payout",
    amount,
    application_fee: null,
    application_fee_amount: null,
    arrival_date: world.now + daySeconds,
    automatic,
    balance_transaction: transaction.id,
    created: world.now,
    currency,
    description,
    destination: null,
    failure_balance_transaction: null,
    failure_code: null,
    failure_message: null,
    livemode: world.livemode,
    metadata: terms.metadata ?? {},
    method: "standard",
    original_payout: null,
    payout_method: null,
    reconciliation_status: automatic ? "completed" : "not_applicable",
    reversed_by: null,
    source_type: "card",
    statement_descriptor: terms.statement_descriptor ?? null,
    status: "pending",
    trace_id: null,
    type: "bank_account",
  });
  emit(world, "payout.created", payout);
  return payout;
}
