import type { Invoice } from "@moneyspine/contract/api";
import { atLeastZero, taxInsideMinor } from "@moneyspine/money";
import { justBefore } from "../ledger/periods/calendar.ts";
import type { Line, Order } from "../orders/order.ts";
import { one } from "../platform/database/pool.ts";
import { dayAt } from "../platform/days.ts";
import { correcting, figuresOf, type Charge, type Party } from "./document.ts";
import type { SalePosting } from "./sale-postings.ts";
import type { Draft } from "./series.ts";

export type Letterhead = Pick<Invoice, "issuer" | "issued_by" | "footer">;

/** Why a document corrects another, and what became of its money. */
function explain({ type }: SalePosting, isCredit: boolean): { reason: string; settlement: string } {
  if (type === "refund_granted") return { reason: "Refund", settlement: "This amount is refunded." };
  if (type === "invoice_credit") {
    return isCredit
      ? { reason: "Unused time", settlement: "This amount is set against your next invoices." }
      : { reason: "Credit withdrawn", settlement: "This amount was taken from your credit." };
  }
  return isCredit
    ? { reason: "Payment reversed", settlement: "The payment of this amount was reversed." }
    : { reason: "Payment restored", settlement: "This amount has been paid." };
}

/** What the discount took off the price before tax. */
function netDiscountMinor(line: Line): bigint {
  const { subtotalMinor, discountMinor, taxMinor } = line;
  if (discountMinor === 0n || (line.taxAmounts && !line.taxInclusive)) return discountMinor;
  return atLeastZero(discountMinor + taxMinor - taxInsideMinor(subtotalMinor, line.taxRatePpm));
}

function chargeOf(order: Order, posting: SalePosting, timeZone: string): Charge {
  const line = one(order.lines.filter(({ position }) => position === posting.position));
  const { serviceStartsAt: startsAt, serviceEndsAt: endsAt } = line;
  const isSale = posting.type === "sale";
  return {
    ...posting,
    name: posting.quantity === 0 ? `${line.name} (in part)` : line.name,
    sku: line.sku,
    quantity: Math.abs(posting.quantity) || 1,
    discountMinor: isSale ? netDiscountMinor(line) : 0n,
    taxAmounts: (posting.taxAmounts ?? []).map((part) => ({
      ...part,
      amount_minor: isSale ? part.amount_minor : -part.amount_minor,
    })),
    service_period: startsAt &&
      endsAt && { from: dayAt(startsAt, timeZone), through: dayAt(justBefore(endsAt), timeZone) },
  };
}

const buyerOf = (order: Order): Party => ({
  name: order.buyerName,
  address: order.buyerAddress,
  country: order.buyerAddress?.country ?? order.buyerCountry,
  vat_id: order.buyerVatId,
  tax_number: null,
  registration_number: null,
  email: null,
});

/** The document for one issuer's lines in one ledger transaction. `original` is that issuer's invoice for the sale. */
export function saleDocument(
  order: Order,
  postings: readonly SalePosting[],
  { letterhead, original, timeZone }: { letterhead: Letterhead; original: Invoice | undefined; timeZone: string },
): Draft["content"] {
  const first = one(postings);
  const figures = figuresOf(postings.map((posting) => chargeOf(order, posting, timeZone)));
  const day = dayAt(first.happenedAt, timeZone);
  const paid = `Paid on ${day}${order.provider === "manual" && order.externalMinor > 0n ? " by bank transfer" : ""}.`;
  const change = first.type === "sale" ? undefined : explain(first, figures.type === "credit_note");
  return {
    ...figures,
    subject: "sale",
    order_id: order.id,
    order_reference: order.reference,
    currency: order.currency,
    supplied: original?.supplied ?? { from: day, through: day },
    corrects: change && original ? correcting(original, change.reason) : null,
    ...letterhead,
    recipient: original?.recipient ?? buyerOf(order),
    settlement: change?.settlement ?? paid,
  };
}
