import { z } from "zod";
import { createConnectedAccount } from "../accounts/create.ts";
import { invalid } from "../api/errors.ts";
import { createPrice } from "../prices/create.ts";
import { createTaxRate } from "../tax-rates/create.ts";
import { oldestFirst } from "../world/catalog.ts";
import { runDue } from "../world/due.ts";
import { daySeconds, table, type World } from "../world/world.ts";
import type { History } from "./history.ts";
import { sellWrongly, type Leak } from "./leaks.ts";
import { drawSale } from "./payments.ts";
import { sellCorrectly } from "./sales.ts";
import { keepUp } from "./upkeep.ts";

/** The past of an account that another integration ran. */
export interface HistoryOptions {
  /** About how many balance transactions the platform gets. */
  transactions: number;
  /** They are spread over this many days before now. */
  days: number;
  /** How many connected accounts are made. */
  sellers: number;
  /** Fixes the amounts, times and leaks. The simulator's own seed fixes the ids. */
  seed: string | number;
}

export const historyOptions = {
  transactions: z.int().min(1).max(2_000_000),
  days: z.int().min(1).max(3650),
  sellers: z.int().min(1).max(100_000),
  seed: z.union([z.string(), z.number()]),
};

const salesPerLeak = 100;
const salesPerUpkeep = 50;
const sellerCountries = ["DE", "FR", "NL", "GB", "ES"];
/** A shorter history shortens its delays in proportion. */
const fullDelayDays = 120;

const vatRates = [
  { country: "DE", percentage: 19, inclusive: true },
  { country: "DE", percentage: 7, inclusive: true },
  { country: "FR", percentage: 20, inclusive: false },
];

/** Runs the simulator's own rules on a clock that starts in the past and moves on with each transaction. */
export function generateHistory(present: World, options: HistoryOptions): { transactions: number; leaks: Leak[] } {
  const made = () => oldestFirst(table(present, "balance_transaction")).length;
  if (made() > 0) throw invalid("A history can be generated only before the account's first balance transaction.");
  const spanSeconds = options.days * daySeconds;
  const start = present.now - spanSeconds;
  const at = (now: number): World => {
    const world = { ...present, now, silent: true };
    runDue(world);
    return world;
  };

  const history = openHistory(at(start), options);
  const leaks: Leak[] = [];
  const upkeep = { turn: 0, at: start, sale: 0 };
  for (let sale = 1; made() < options.transactions; sale++) {
    const now = start + Math.floor((spanSeconds * made()) / options.transactions);
    for (let next = history.waiting[0]; next && next.at <= now; next = history.waiting[0]) {
      history.waiting.shift();
      next.step(at(next.at));
    }
    const world = at(now);
    if (sale % salesPerLeak === 0) sellWrongly(world, history, sale / salesPerLeak - 1, leaks);
    else sellCorrectly(world, history, drawSale(world, history));
    if (sale - upkeep.sale < salesPerUpkeep || now - upkeep.at < daySeconds * history.delayScale) continue;
    keepUp(world, history, upkeep.turn);
    Object.assign(upkeep, { turn: upkeep.turn + 1, at: now, sale });
  }
  at(present.now);
  return { transactions: made(), leaks };
}

function openHistory(world: World, { days, sellers, seed }: HistoryOptions): History {
  return {
    seed: String(seed),
    sellers: Array.from({ length: sellers }, (_, index) =>
      createConnectedAccount(world, { country: String(sellerCountries[index % sellerCountries.length]) }),
    ),
    taxRates: vatRates.map((rate) => createTaxRate(world, { ...rate, display_name: "VAT", tax_type: "vat" })),
    plan: createPrice(world, { unitAmount: 1900, currency: "eur", interval: "month" }),
    delayScale: Math.min(1, days / fullDelayDays),
    waiting: [],
  };
}
