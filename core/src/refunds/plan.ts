import { Refusal } from "@moneyspine/contract";
import type { RefundRequest } from "@moneyspine/contract/api";
import { formatMoney, least, money, shareHalfUp, sumOver, totalOf } from "@moneyspine/money";
import type { RefundAllocation } from "../orders/kind.ts";
import { allocationOf, leftMinor, leftQuantity, spreadOverLines, type RefundableBalance } from "./lines.ts";
import { inWholeSteps } from "./rounding.ts";
import { withShipping } from "./shipping.ts";

/** What can still go back for an order, or for a payment that settled nothing. */
export interface Refundable {
  currency: string;
  balances: readonly RefundableBalance[];
  /** What an earlier refund failed to pay, or all of a payment that settled nothing. */
  owedMinor: bigint;
  /** Credit that a correction added to a top-up. It goes back after what is owed, and before the lines. */
  surplusMinor: bigint;
  /** What the wallet paid and has not had back. */
  walletPartMinor: bigint;
  /** What Stripe Billing's customer balance paid or has had back, which cannot be given back here. */
  offsetMinor: bigint;
  /** The provider refunds only multiples of this. */
  stepMinor: bigint;
  /** Without one, less than a step can go back only by bank transfer. */
  hasWallet: boolean;
  /** What the buyer was let off, and so does not get back. */
  waivedMinor: bigint;
}

export interface Plan {
  allocations: RefundAllocation[];
  grantedMinor: bigint;
  carriedMinor: bigint;
  excessMinor: bigint;
  externalMinor: bigint;
  walletMinor: bigint;
  forfeitedMinor: bigint;
  restoredMinor: bigint;
}

export type RefundTerms = Pick<RefundRequest, "currency" | "amount_minor" | "lines" | "shipping" | "destination">;

/** Works out a refund, or refuses it. What is owed already goes first, then the card part, then the wallet part. */
export function planRefund(refundable: Refundable, given: RefundTerms): Plan {
  const terms = { ...given, lines: withShipping(refundable.balances, given) };
  if (terms.currency !== undefined && terms.currency !== refundable.currency) {
    throw Refusal.ofField(
      "currency_mismatch",
      "currency",
      `must be ${refundable.currency}, in which the order was paid`,
    );
  }
  const {
    allocations: asked,
    carriedMinor,
    excessMinor,
  } = terms.lines ? byLine(refundable, terms.lines) : byAmount(refundable, terms);
  if (asked.length === 0 && carriedMinor + excessMinor === 0n) throw new Refusal("nothing_to_refund");

  const orderLeftMinor = grantableMinor(refundable);
  if (totalOf(asked) > orderLeftMinor) throw tooLarge("lines", formatMoney(money(orderLeftMinor, refundable.currency)));
  const cardLeftMinor = orderLeftMinor - least(orderLeftMinor, refundable.walletPartMinor);
  const allocations = inWholeSteps(asked, terms, refundable, cardLeftMinor);
  const grantedMinor = totalOf(allocations);
  const restoredMinor = grantedMinor - least(grantedMinor, cardLeftMinor);
  // What was waived is the end of the card part.
  const paidInMinor = cardLeftMinor - least(cardLeftMinor, refundable.waivedMinor);
  const cardMinor = grantedMinor - restoredMinor;
  const forfeitedMinor = cardMinor - least(cardMinor, paidInMinor);
  const dueMinor = grantedMinor + carriedMinor + excessMinor - forfeitedMinor;
  // Refunds to the wallet can leave the card part with an odd end, which can only follow them there.
  const endsCardPart = cardMinor + carriedMinor === cardLeftMinor + refundable.owedMinor;
  const oddMinor = (dueMinor - restoredMinor) % refundable.stepMinor;
  if (oddMinor > 0n && !refundable.hasWallet) assertOddAmountCanGo(refundable, terms, endsCardPart);
  const oddEndMinor = endsCardPart && refundable.hasWallet ? oddMinor : 0n;
  const walletMinor = terms.destination === "wallet" ? dueMinor : restoredMinor + oddEndMinor;
  return {
    allocations,
    grantedMinor,
    carriedMinor,
    excessMinor,
    externalMinor: dueMinor - walletMinor,
    walletMinor,
    forfeitedMinor,
    restoredMinor,
  };
}

/** For a buyer with no wallet. The bank pays an odd end, and must not leave one that the card could not take. */
function assertOddAmountCanGo({ stepMinor, currency }: Refundable, { destination }: RefundTerms, isEnd: boolean): void {
  const steps = `the card takes only multiples of ${formatMoney(money(stepMinor, currency))}`;
  if (isEnd && destination === "original")
    throw Refusal.ofField("not_refundable_so", "destination", `must be bank_transfer, because ${steps}`);
  if (!isEnd && destination === "bank_transfer")
    throw Refusal.ofField("not_refundable_so", "amount_minor", `would leave an odd rest, and ${steps}`);
}

const tooLarge = (field: string, left: string | number) =>
  Refusal.ofField("refund_too_large", field, `is more than the ${left} left to refund`);

function grantableMinor({ balances, offsetMinor }: Refundable): bigint {
  const totalMinor = sumOver(balances, leftMinor);
  return offsetMinor > 0n ? totalMinor - least(totalMinor, offsetMinor) : totalMinor;
}

function byAmount(refundable: Refundable, { amount_minor: askedMinor, shipping }: RefundTerms) {
  const { owedMinor, surplusMinor, currency } = refundable;
  const balances = refundable.balances.filter(({ line }) => shipping !== false || line.kind !== "shipping");
  const mostMinor = owedMinor + surplusMinor + grantableMinor({ ...refundable, balances });
  const amountMinor = askedMinor ?? mostMinor;
  if (amountMinor > mostMinor) throw tooLarge("amount_minor", formatMoney(money(mostMinor, currency)));
  const carriedMinor = least(amountMinor, owedMinor);
  const excessMinor = least(amountMinor - carriedMinor, surplusMinor);
  return {
    carriedMinor,
    excessMinor,
    allocations: spreadOverLines(balances, amountMinor - carriedMinor - excessMinor),
  };
}

function byLine({ balances, currency, owedMinor }: Refundable, lines: NonNullable<RefundTerms["lines"]>) {
  // The same request again may be meant as a retry, and would take back a second unit.
  if (owedMinor > 0n)
    throw Refusal.ofField(
      "not_refundable_so",
      "lines",
      "must wait until what a failed refund owes is paid: refund its payment first",
    );
  const allocations = lines.map(({ position, quantity, amount_minor: amountMinor }, index) => {
    const field = `lines.${index}`;
    const balance = balances[position];
    if (!balance) throw Refusal.ofField("invalid_line", `${field}.position`, "names no line of the order");
    const [left, units] = [leftMinor(balance), leftQuantity(balance)];
    if (left === 0n && units === 0)
      throw Refusal.ofField("nothing_to_refund", `${field}.position`, "is refunded already");

    if (quantity !== undefined) {
      if (quantity > units) throw tooLarge(`${field}.quantity`, units);
      return allocationOf(balance, shareHalfUp(left, BigInt(quantity), BigInt(units)), quantity);
    }
    if (amountMinor !== undefined && amountMinor > left)
      throw tooLarge(`${field}.amount_minor`, formatMoney(money(left, currency)));
    return allocationOf(balance, amountMinor ?? left);
  });
  return { carriedMinor: 0n, excessMinor: 0n, allocations };
}
