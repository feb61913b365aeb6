import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { fundsOf } from "../balance/funds.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { all, daySeconds, follow, get, insert, where, type World } from "../world/world.ts";

/** An automatic payout of everything that is available. */
export function payOut(world: World): Stripe.Payout {
  if (follow(world, "account", world.account)?.payouts_enabled === false) {
    throw invalid(`${world.account} cannot receive payouts.`, undefined, "payouts_not_allowed");
  }
  const [currency, funds] = [...fundsOf(world)].find(([, { available }]) => available > 0) ?? [];
  if (!currency || !funds) throw invalid("There are no available funds to pay out.", undefined, "balance_insufficient");
  const amount = funds.available;
  const id = newId(world, "po");
  const transaction = book(world, {
    amount: -amount,
    currency,
    description: "STRIPE PAYOUT",
    reporting_category: "payout",
    source: id,
    type: "payout",
  });
  world.state.payoutLines[id] = unsweptLines(world, currency);
  const payout = insert(world, "payout", {
    id,
    object: "payout",
    amount,
    application_fee: null,
    application_fee_amount: null,
    arrival_date: world.now + daySeconds,
    automatic: true,
    balance_transaction: transaction.id,
    created: world.now,
    currency,
    description: "STRIPE PAYOUT",
    destination: null,
    failure_balance_transaction: null,
    failure_code: null,
    failure_message: null,
    livemode: world.livemode,
    metadata: {},
    method: "standard",
    original_payout: null,
    payout_method: null,
    reconciliation_status: "completed",
    reversed_by: null,
    source_type: "card",
    statement_descriptor: null,
    status: "pending",
    trace_id: null,
    type: "bank_account",
  });
  emit(world, "payout.created", payout);
  emit(world, "payout.reconciliation_completed", payout);
  return payout;
}

function unsweptLines(world: World, currency: string): string[] {
  const swept = new Set(all(world, "payout").flatMap(({ id }) => world.state.payoutLines[id] ?? []));
  return where(world, "balance_transaction", "currency", currency)
    .filter(({ id, status }) => status === "available" && !swept.has(id))
    .map(({ id }) => id);
}

/** Oldest first. The payout's own transaction is among them, so they sum to zero. */
export function linesOf(world: World, payoutId: string): Stripe.BalanceTransaction[] {
  const { id } = get(world, "payout", payoutId, "payout");
  return (world.state.payoutLines[id] ?? []).map((line) => get(world, "balance_transaction", line));
}

/** The payout may be the platform's or a connected account's. */
export function finishPayout(platform: World, payoutId: string, outcome: "paid" | "failed"): Stripe.Payout {
  const [account] =
    Object.entries(platform.state.connected).find(([, own]) => Object.hasOwn(own.payout, payoutId)) ?? [];
  const world = { ...platform, account };
  const payout = get(world, "payout", payoutId);
  const { status } = payout;
  if (status === "failed" || status === outcome) throw invalid(`${payout.id} is ${status} already.`);
  payout.status = outcome;
  if (outcome === "failed") {
    payout.failure_code = "account_closed";
    payout.failure_message = "The bank account has been closed.";
    payout.failure_balance_transaction = book(world, {
      amount: payout.amount,
      currency: payout.currency,
      description: "PAYOUT FAILURE",
      reporting_category: "payout_reversal",
      source: payout.id,
      type: "payout_failure",
    }).id;
  }
  emit(world, "payout.updated", payout, { status });
  emit(world, `payout.${outcome}`, payout);
  return payout;
}
