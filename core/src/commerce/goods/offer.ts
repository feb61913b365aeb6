import { percentToPpm } from "@moneyspine/money";
import type { AdmitSeller, RequireSeller } from "../../orders/catalog/product.ts";
import { listedPrice, type PriceRequest } from "../../orders/kind.ts";
import type { Settings } from "../../platform/config/settings.ts";
import type { Queries } from "../../platform/database/pool.ts";

/** What the composition root hands down to the kinds that a seller can sell. */
export interface Shop {
  settings: Settings;
  requireSeller: RequireSeller;
  admitSeller: AdmitSeller;
}

/** A line from the catalogue or given inline. `rate` is which of the seller's commissions applies, if the line has none. */
export async function shopOffer(
  { settings, requireSeller, admitSeller }: Shop,
  db: Queries,
  request: PriceRequest,
  rate: "commissionPpm" | "shippingCommissionPpm",
) {
  const { seller, ...offer } = request.product ? catalogOffer(request) : await inlineOffer(db, request, requireSeller);
  if (seller) await admitSeller(db, seller.id, `${request.field}.sku`);
  const percent = request.line.commission_percent;
  return {
    ...offer,
    seller: seller && { ...seller, commissionPpm: percent === undefined ? seller[rate] : percentToPpm(percent) },
    // Credit that can pay third parties may count as e-money, so the shop has to choose it.
    walletMayPay: seller === null || settings.WALLET_ON_SELLER_GOODS,
  };
}

function catalogOffer(request: PriceRequest) {
  const { product, price } = listedPrice(request);
  return { name: product.terms.name, unitAmountMinor: price.unitAmountMinor, seller: product.seller };
}

async function inlineOffer(db: Queries, { line, field }: PriceRequest, requireSeller: RequireSeller) {
  const { name, unit_amount_minor: unitAmountMinor } = line;
  if (name === undefined || unitAmountMinor === undefined) throw new Error(`${field} is neither inline nor a product`);
  const seller = line.seller === undefined ? null : await requireSeller(db, line.seller, `${field}.seller`);
  return { name, unitAmountMinor, seller };
}
