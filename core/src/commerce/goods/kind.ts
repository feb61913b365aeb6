import { Amount } from "@moneyspine/contract/api";
import { productStock } from "@moneyspine/db";
import { and, gte } from "drizzle-orm";
import { z } from "zod";
import { opposite } from "../../ledger/posting/legs.ts";
import type { OrderKind } from "../../orders/kind.ts";
import { reversalLegs, saleLegs } from "../../orders/legs.ts";
import { idsWhere, isAnyOf } from "../../platform/database/paging.ts";
import { assertWithinStockLimits } from "./limits.ts";
import { shopOffer, type Shop } from "./offer.ts";
import { endHolds, goodsUnderSku, holdStock, productOf, readStock, restock } from "./stock.ts";

const amounts = z.array(Amount);

/** A plain product, from the catalogue or given inline. The shop's own services hand it over. */
export const productKind = (shop: Shop): OrderKind => ({
  async price(db, request) {
    const offer = await shopOffer(shop, db, request, "commissionPpm");
    const fixedFees = amounts.parse(offer.seller?.fixedFees ?? []);
    return {
      ...offer,
      sellerFeeMinor: fixedFees.find(({ currency }) => currency === request.currency)?.amount_minor,
      inlineProductId: request.product ? undefined : await goodsUnderSku(db, request.line.sku),
    };
  },
  soldOut: (db, ids) =>
    idsWhere(
      db,
      productStock.productId,
      and(isAnyOf(productStock.productId, ids), gte(productStock.held, productStock.onHand)),
    ),
  reserve: (tx, order, lines) => holdStock(tx, order.id, lines),
  assertWithinLimits: (tx, order) => assertWithinStockLimits(shop.settings, tx, order),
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
