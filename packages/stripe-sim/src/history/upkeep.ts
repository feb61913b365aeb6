import { convertBalance } from "../balance/conversion.ts";
import { settlementCurrency } from "../balance/currencies.ts";
import { fundsOf } from "../balance/funds.ts";
import { holdReserve, releaseReserve } from "../balance/reserves.ts";
import { bookTransaction, chargeFee, topUp } from "../balance/transactions.ts";
import { createPayout } from "../payouts/manual.ts";
import { finishPayout } from "../payouts/pay-out.ts";
import type { World } from "../world/world.ts";
import { between, later, type History } from "./history.ts";

type Chore = (world: World, history: History, amount: number) => void;

const reserve =
  (kind: "connect" | "risk"): Chore =>
  (world, history, amount) => {
    holdReserve(world, kind, amount);
    later(world, history, [3, 30], (then) => releaseReserve(then, kind, amount));
  };

const chores: Chore[] = [
  (world, _history, amount) => chargeFee(world, amount),
  reserve("connect"),
  (world, _history, amount) => topUp(world, amount),
  (world, _history, amount) =>
    bookTransaction(world, { type: "adjustment", reportingCategory: "fee", amount: 0, fee: -amount }),
  reserve("risk"),
  (world, _history, amount) =>
    bookTransaction(world, { type: "financing_paydown", reportingCategory: "financing_paydown", amount: -amount }),
];

/** What moves the balance between sales. Half of it stays, for the transfers that are still to be made. */
export function keepUp(world: World, history: History, turn: number): void {
  chores[turn % chores.length]?.(world, history, between(world, history, 200, 5000));
  const spare = (currency: string) => Math.floor((fundsOf(world).get(currency)?.available ?? 0) / 2);
  if (spare("usd") > 0) convertBalance(world, spare("usd"), "usd", settlementCurrency);
  const amount = spare(settlementCurrency);
  if (amount <= 0) return;
  const { id } = createPayout(world, { amount, currency: settlementCurrency });
  later(world, history, [1, 1], (then) => finishPayout(then, id, "paid"));
}
