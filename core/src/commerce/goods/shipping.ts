import { opposite } from "../../ledger/posting/legs.ts";
import type { OrderKind } from "../../orders/kind.ts";
import { reversalLegs, saleLegs } from "../../orders/legs.ts";
import { shopOffer, type Shop } from "./offer.ts";

/** A charge for delivery. It has a commission rate of its own, and no stock, fixed fee or promotion. */
export const shippingKind = (shop: Shop): OrderKind => ({
  price: (db, request) => shopOffer(shop, db, request, "shippingCommissionPpm"),
  reserve: async () => {},
  release: async () => {},
  settle: async (_tx, _order, lines) => lines.flatMap(saleLegs),
  reverse: async (_tx, _order, reversal) => reversalLegs(reversal),
  restore: async (_tx, _order, reversal) => opposite(reversalLegs(reversal)),
});
