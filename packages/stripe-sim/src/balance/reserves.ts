import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";
import { formatAmount, settlementCurrency } from "./currencies.ts";
import { fundsOf, reserveCategories, type ReserveKind } from "./funds.ts";
import { book } from "./transactions.ts";

type Transaction = Stripe.BalanceTransaction;

export function holdReserve(
  world: World,
  kind: ReserveKind,
  amount: number,
  currency = settlementCurrency,
): Transaction {
  return move(world, kind, -amount, currency);
}

export function releaseReserve(
  world: World,
  kind: ReserveKind,
  amount: number,
  currency = settlementCurrency,
): Transaction {
  const held = fundsOf(world).get(currency)?.[kind] ?? 0;
  if (amount > held) throw invalid(`The ${kind} reserve holds only ${formatAmount(held, currency)}.`, "amount");
  return move(world, kind, amount, currency);
}

function move(world: World, kind: ReserveKind, amount: number, currency: string): Transaction {
  const description = amount < 0 ? "Reserved funds" : "Released reserved funds";
  const entry = { amount, currency, description, reporting_category: reserveCategories[kind] };
  if (kind === "risk") return book(world, { ...entry, type: "reserved_funds" });
  const id = newId(world, "rtx");
  insert(world, "reserve_transaction", { id, object: "reserve_transaction", amount, currency, description });
  return book(world, { ...entry, source: id, type: "reserve_transaction" });
}
