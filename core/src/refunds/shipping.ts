import { Refusal } from "@moneyspine/contract";
import type { RefundRequest } from "@moneyspine/contract/api";
import { leftMinor, type RefundableBalance } from "./lines.ts";

/** The lines of a refund, with the shipping that was asked for: their own sellers', and the platform's. */
export function withShipping(
  balances: readonly RefundableBalance[],
  { lines, shipping }: Pick<RefundRequest, "lines" | "shipping">,
): RefundRequest["lines"] {
  if (!lines || shipping === undefined) return lines;
  const named = lines.map(({ position }) => balances[position]?.line);
  const index = named.findIndex((line) => line?.kind === "shipping");
  if (!shipping && index >= 0)
    throw Refusal.ofField("invalid_line", `lines.${index}.position`, "is shipping, which this refund leaves out");

  const added = balances.filter(
    (balance) =>
      shipping &&
      balance.line.kind === "shipping" &&
      leftMinor(balance) > 0n &&
      !named.includes(balance.line) &&
      named.some((line) => [null, line?.sellerId].includes(balance.line.sellerId)),
  );
  return [...lines, ...added.map(({ line }) => ({ position: line.position }))];
}
