import { Amount } from "@moneyspine/contract/api";
import { percentToPpm } from "@moneyspine/money";
import { z } from "zod";
import { opposite } from "../../ledger/posting/legs.ts";
import type { AdmitSeller, RequireSeller } from "../../orders/catalog/product.ts";
import { listedPrice, type OrderKind, type PriceRequest } from "../../orders/kind.ts";
import { reversalLegs, saleLegs } from "../../orders/legs.ts";
import type { Settings } from "../../platform/config/settings.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { assertWithinStockLimits } from "./limits.ts";
import { endHolds, goodsUnderSku, holdStock, productOf, readStock, restock } from "./stock.ts";

const amounts = z.array(Amount);

/** A plain product, from the catalogue or given inline. The shop's own services hand it over. */
export const productKind = (settings: Settings, requireSeller: RequireSeller, admitSeller: AdmitSeller): OrderKind => ({
  async price(db, request) {
    const offer = request.product ? catalogOffer(request) : await inlineOffer(db, request, requireSeller);
    if (offer.seller) await admitSeller(db, offer.seller.id, `${request.field}.sku`);
    const fixedFees = amounts.parse(offer.seller?.fixedFees ?? []);
    return {
      ...offer,
      sellerFeeMinor: fixedFees.find(({ currency }) => currency === request.currency)?.amount_minor,
      inlineProductId: request.product ? undefined : await goodsUnderSku(db, request.line.sku),
      // Credit that can pay third parties may count as e-money, so the shop has to choose it.
      walletMayPay: offer.seller === null || settings.WALLET_ON_SELLER_GOODS,
    };
  },
  reserve: (tx, order, lines) => holdStock(tx, order.id, lines),
  assertWithinLimits: (tx, order) => assertWithinStockLimits(settings, tx, order),
  release: (tx, order, lines) => endHolds(tx, order.id, lines, "released"),

  async settle(tx, order, lines) {
    await endHolds(tx, order.id, lines, "sold");
    return lines.flatMap(saleLegs);
  },

  async restockedQuantity(db, { line, quantity }, isAsked) {
    const productId = productOf(line);
    return isAsked && productId !== null && (await readStock(db, productId)).on_hand !== null ? quantity : 0;
  },

  async reverse(tx, _order, reversal) {
    if (reversal.restock) await restock(tx, reversal.allocations);
    return reversalLegs(reversal);
  },

  restore: async (_tx, _order, reversal) => opposite(reversalLegs(reversal)),
});

function catalogOffer(request: PriceRequest) {
  const { product, price } = listedPrice(request);
  return { name: product.terms.name, unitAmountMinor: price.unitAmountMinor, seller: product.seller };
}

async function inlineOffer(db: Queries, { line, field }: PriceRequest, requireSeller: RequireSeller) {
  const { name, unit_amount_minor: unitAmountMinor, commission_percent: percent } = line;
  if (name === undefined || unitAmountMinor === undefined) throw new Error(`${field} is neither inline nor a product`);
  if (line.seller === undefined) return { name, unitAmountMinor, seller: null };

  const seller = await requireSeller(db, line.seller, `${field}.seller`);
  const commissionPpm = percent === undefined ? seller.commissionPpm : percentToPpm(percent);
  return { name, unitAmountMinor, seller: { ...seller, commissionPpm } };
}
