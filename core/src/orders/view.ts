import { TaxAmount, type WrittenTaxAmount } from "@moneyspine/contract/api";
import type { payments } from "@moneyspine/db";
import { ppmToPercent, sumOver, type LineShares } from "@moneyspine/money";
import type { Line, Order } from "./order.ts";
import { totalMinor, type Priced } from "./price.ts";

export const taxAmountsView = (written: WrittenTaxAmount[] | null) => written?.map((part) => TaxAmount.parse(part));

export function buyerLineView(line: Line) {
  const { serviceStartsAt: startsAt, serviceEndsAt: endsAt } = line;
  return {
    position: line.position,
    sku: line.sku,
    name: line.name,
    quantity: line.quantity,
    unit_amount_minor: line.unitAmountMinor,
    subtotal_minor: line.subtotalMinor,
    discount_minor: line.discountMinor,
    rounding_minor: line.roundingMinor,
    total_minor: totalMinor(line),
    tax: {
      amount_minor: line.taxMinor,
      percent: ppmToPercent(line.taxRatePpm),
      country: line.taxCountry,
      treatment: line.taxTreatment,
      inclusive: line.taxInclusive,
      liable: line.taxLiable,
      amounts: taxAmountsView(line.taxAmounts),
    },
    service_period: startsAt && endsAt ? { starts_at: startsAt, ends_at: endsAt } : null,
  };
}

export const legsView = (shares: LineShares) => ({
  tax_minor: shares.taxLegMinor,
  seller_minor: shares.sellerLegMinor,
  platform_minor: shares.platformLegMinor,
  promotion_minor: shares.promotionLegMinor,
});

export function lineView(line: Line) {
  return {
    ...buyerLineView(line),
    kind: line.kind,
    product_version: line.productVersion,
    seller: line.sellerExternalId,
    seller_discount_minor: line.sellerDiscountMinor || undefined,
    legs: legsView(line),
  };
}

export function quoteView<LineView>(priced: Priced, view: (line: Line) => LineView) {
  return {
    currency: priced.currency,
    subtotal_minor: priced.subtotalMinor,
    discount_minor: priced.discountMinor,
    rounding_minor: sumOver(priced.lines, (line) => line.roundingMinor),
    tax_minor: sumOver(priced.lines, (line) => line.taxMinor),
    total_minor: totalMinor(priced),
    wallet_minor: priced.walletMinor,
    external_minor: priced.externalMinor,
    lines: priced.lines.map(view),
  };
}

/** What both the shop and the buyer see of an order. */
export function sharedOrderView<LineView>(order: Order, view: (line: Line) => LineView) {
  return {
    id: order.id,
    state: order.state,
    version: order.version,
    reference: order.reference,
    ...quoteView(order, view),
    promotion_code: order.promotionCode,
    provider: order.provider,
    paid_minor: order.paidMinor,
    refunded_minor: order.refundedMinor,
    disputed_minor: order.disputedMinor,
    expires_at: order.expiresAt,
    paid_at: order.paidAt,
    created_at: order.createdAt,
  };
}

export function orderFacts(order: Order) {
  return { ...sharedOrderView(order, lineView), customer: order.customerExternalId, metadata: order.metadata };
}

export function paymentView(payment: typeof payments.$inferSelect) {
  return {
    id: payment.id,
    order_id: payment.orderId,
    provider: payment.provider,
    provider_charge_id: payment.providerChargeId,
    currency: payment.currency,
    amount_minor: payment.amountMinor,
    corrected_minor: payment.correctedMinor,
    waived_minor: payment.waivedMinor,
    unapplied_reason: payment.unappliedReason,
    owed_minor: payment.owedMinor,
    paid_at: payment.paidAt,
  };
}
