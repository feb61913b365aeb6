import type { RefundRequest } from "@moneyspine/contract/api";
import { takeInOrder, totalOf } from "@moneyspine/money";
import type { RefundAllocation } from "../orders/kind.ts";
import { one } from "../platform/database/pool.ts";
import { allocationOf, leftMinor, leftQuantity, type RefundableBalance } from "./lines.ts";

/**
 * Rounds a refund of lines or units down to a multiple of the provider's step. What is cut off stays on its line and
 * joins the next such refund, so a buyer who returns everything gets everything. An amount that was stated stays as it
 * is, and so does a refund that ends the card part or goes to the wallet, which takes any amount.
 */
export function inWholeSteps(
  asked: RefundAllocation[],
  { lines = [], destination }: Pick<RefundRequest, "lines" | "destination">,
  { balances, stepMinor }: { balances: readonly RefundableBalance[]; stepMinor: bigint },
  cardLeftMinor: bigint,
): RefundAllocation[] {
  const workedOut = asked.filter(({ line }) =>
    lines.some(({ position, amount_minor: statedMinor }) => position === line.position && statedMinor === undefined),
  );
  if (workedOut.length === 0) return asked;

  const remainders = balances
    .filter((balance) => leftQuantity(balance) === 0 && leftMinor(balance) > 0n && leftMinor(balance) < stepMinor)
    .filter((balance) => !asked.some(({ line }) => line === balance.line))
    .map((balance) => allocationOf(balance, leftMinor(balance)));
  const all = [...asked, ...remainders];
  if (destination === "wallet" || totalOf(all) >= cardLeftMinor) return all;

  const cuts = takeInOrder(totalOf(all) % stepMinor, [...remainders, ...workedOut], ({ amountMinor }) => amountMinor);
  const rounded = all
    .map((allocation) => {
      const cutMinor = totalOf(cuts.filter(({ item }) => item === allocation));
      const balance = one(balances.filter(({ line }) => line === allocation.line));
      return allocationOf(balance, allocation.amountMinor - cutMinor, allocation.quantity);
    })
    .filter(({ amountMinor, quantity }) => amountMinor > 0n || quantity > 0);
  // Less than a step, and no unit: the provider's refusal says why.
  return rounded.length > 0 ? rounded : asked;
}
