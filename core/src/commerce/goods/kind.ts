import { Refusal } from "@moneyspine/contract";
import { percentToPpm } from "@moneyspine/money";
import type { Product, RequireSeller } from "../../payments/catalog/product.ts";
import type { Offer, OrderKind, PriceRequest } from "../../payments/orders/kind.ts";
import { saleLegs } from "../../payments/orders/settle.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { endHolds, holdStock } from "./stock.ts";

/** A plain product, from the catalogue or given inline. The shop's own services hand it over. */
export const productKind = (requireSeller: RequireSeller): OrderKind => ({
  price: async (db, request) =>
    request.product ? catalogOffer(request.product, request) : inlineOffer(db, request, requireSeller),
  reserve: (tx, order, lines) => holdStock(tx, order.id, lines),
  release: (tx, order) => endHolds(tx, order.id, "released"),
  async settle(tx, order, lines) {
    await endHolds(tx, order.id, "sold");
    return lines.flatMap(saleLegs);
  },
});

function catalogOffer(product: Product, { currency, field }: PriceRequest): Offer {
  const price = product.prices.find((candidate) => candidate.currency === currency);
  if (!price) throw Refusal.ofField("currency_not_offered", `${field}.sku`, `has no price in ${currency}`);
  return { name: product.terms.name, unitAmountMinor: price.unitAmountMinor, seller: product.seller };
}

async function inlineOffer(db: Queries, { line, field }: PriceRequest, requireSeller: RequireSeller): Promise<Offer> {
  const { name, unit_amount_minor: unitAmountMinor, commission_percent: percent } = line;
  if (name === undefined || unitAmountMinor === undefined) throw new Error(`${field} is neither inline nor a product`);
  if (line.seller === undefined) return { name, unitAmountMinor, seller: null };

  const seller = await requireSeller(db, line.seller, `${field}.seller`);
  const commissionPpm = percent === undefined ? seller.commissionPpm : percentToPpm(percent);
  return { name, unitAmountMinor, seller: { ...seller, commissionPpm } };
}
