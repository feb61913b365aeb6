import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { platformCurrencies, settlementCurrency } from "../balance/currencies.ts";
import { fundsOf } from "../balance/funds.ts";
import { book } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { all, follow, get, where, type World } from "../world/world.ts";
import { sendPayout } from "./send.ts";

/** An automatic payout of everything that is available in one currency, less the platform's minimum balance. */
export function payOut(world: World): Stripe.Payout {
  if (follow(world, "account", world.account)?.payouts_enabled === false) {
    throw invalid(`${world.account} cannot receive payouts.`, undefined, "payouts_not_allowed");
  }
  if (!world.account && world.state.settings.payoutSchedule === "manual") {
    throw invalid("The payout schedule is manual, so Stripe pays nothing out by itself. Use payOutManually.");
  }
  const due = payable(world).find(({ amount }) => amount > 0);
  if (!due) throw invalid("There are no available funds to pay out.", undefined, "balance_insufficient");
  const { amount, currency, kept } = due;
  const moveMinimum = (type: "payout_minimum_balance_hold" | "payout_minimum_balance_release", sum: number) =>
    book(world, { amount: sum, currency, reporting_category: type, type });

  if (kept > 0) moveMinimum("payout_minimum_balance_hold", -kept);
  const payout = sendPayout(world, { amount, automatic: true, currency, description: "STRIPE PAYOUT" });
  world.state.payoutLines[payout.id] = unsweptLines(world, currency);
  if (kept > 0) moveMinimum("payout_minimum_balance_release", kept);
  emit(world, "payout.reconciliation_completed", payout);
  return payout;
}

/** The platform has no bank account for a balance that it holds only on a seller's behalf. */
function payable(world: World) {
  const funds = fundsOf(world);
  const currencies = world.account ? [...funds.keys()] : platformCurrencies(world);
  return currencies.map((currency) => {
    const kept = !world.account && currency === settlementCurrency ? world.state.settings.minimumBalance : 0;
    return { amount: (funds.get(currency)?.available ?? 0) - kept, currency, kept };
  });
}

function unsweptLines(world: World, currency: string): string[] {
  const swept = new Set(all(world, "payout").flatMap(({ id }) => world.state.payoutLines[id] ?? []));
  return where(world, "balance_transaction", "currency", currency)
    .filter(({ id, status }) => status === "available" && !swept.has(id))
    .map(({ id }) => id);
}

/** Oldest first. The payout's own transaction is among them, so they sum to zero. */
export function linesOf(world: World, payoutId: string): Stripe.BalanceTransaction[] {
  const { id, automatic } = get(world, "payout", payoutId, "payout");
  if (!automatic) throw invalid("Balance transaction history can only be filtered on automatic transfers, not manual.");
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
