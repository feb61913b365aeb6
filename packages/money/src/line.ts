import { least } from "./allocate.ts";
import type { Money } from "./money.ts";
import { shareHalfUp, wholePpm } from "./rate.ts";

export interface LineTerms {
  unitPrice: Money;
  quantity: number;
  /** In place of the unit price times the quantity. */
  listMinor?: bigint | undefined;
  /** Comes off the subtotal, which includes tax. */
  discountMinor: bigint;
  /** The part of the discount that the seller bears. The platform bears the rest. */
  sellerDiscountMinor?: bigint;
  /** Worth that the buyer gets on top of what they pay for. The platform bears it. */
  bonusMinor?: bigint;
  /** `exactMinor` is the tax on the discounted price as a tax service gave it, and overrides the rate. */
  tax: { ratePpm: number; inclusive: boolean; liable: "platform" | "seller"; exactMinor?: bigint | undefined };
  /** The platform's cut of the price before tax, or null when the platform itself sells. */
  commissionPpm: number | null;
  /** On top of the commission, and at most `sellerNetMinor`. */
  fixedFeeMinor?: bigint;
  /** In place of a commission: a fixed sum out of the seller's share, with the platform's own tax inside it. */
  feeMinor?: bigint | undefined;
  /** The platform's own tax on its cut. It comes on top of a commission, as far as the seller's share reaches. */
  feeTaxRatePpm?: number;
}

/** subtotal − discount = tax leg + seller leg + platform leg − promotion leg, and no figure is negative. */
export interface LineAmounts {
  currency: string;
  subtotalMinor: bigint;
  discountMinor: bigint;
  /** The tax inside what the buyer pays, whoever has to remit it. */
  taxMinor: bigint;
  taxLegMinor: bigint;
  sellerLegMinor: bigint;
  platformLegMinor: bigint;
  promotionLegMinor: bigint;
}

/** What a line costs before its discount, tax included. Tax is rounded once for the line, not for each unit. */
export function lineSubtotalMinor({
  unitPrice,
  quantity,
  tax,
  listMinor = unitPrice.amountMinor * BigInt(quantity),
}: LineTerms): bigint {
  return tax.inclusive ? listMinor : listMinor + (tax.exactMinor ?? partOf(listMinor, tax.ratePpm));
}

const partOf = (amountMinor: bigint, ratePpm: number) => shareHalfUp(amountMinor, BigInt(ratePpm), wholePpm);

/** @example taxInsideMinor(11900n, 190_000) // 1900n */
export const taxInsideMinor = (grossMinor: bigint, ratePpm: number) =>
  shareHalfUp(grossMinor, BigInt(ratePpm), wholePpm + BigInt(ratePpm));

/** What a line leaves its seller, apart from the tax that they remit. Only their own discount changes it. */
export function sellerNetMinor(terms: LineTerms): bigint {
  const { sellerLegMinor, taxMinor } = splitLine(terms);
  return sellerLegMinor - (terms.tax.liable === "seller" ? taxMinor : 0n);
}

/**
 * Says whose money each minor unit of a line is.
 *
 * @example
 * // 119.00 EUR with 19% tax inside and 10% commission: tax 19.00, seller 90.00, platform 10.00
 * splitLine({
 *   unitPrice: money(11900n, "EUR"), quantity: 1, discountMinor: 0n, commissionPpm: 100_000,
 *   tax: { ratePpm: 190_000, inclusive: true, liable: "platform" },
 * });
 */
export function splitLine(terms: LineTerms): LineAmounts {
  const { tax, discountMinor, commissionPpm, feeMinor, feeTaxRatePpm = 0 } = terms;
  if (tax.liable === "seller" && commissionPpm === null) throw new RangeError("Only a seller's line has seller tax");

  const subtotalMinor = lineSubtotalMinor(terms);
  const paidMinor = subtotalMinor - discountMinor;
  function taxInside(grossMinor: bigint): bigint {
    if (tax.exactMinor === undefined) return taxInsideMinor(grossMinor, tax.ratePpm);
    if (!tax.inclusive || grossMinor === paidMinor) return tax.exactMinor;
    // An exact amount is the tax inside the discounted price. The full price holds more, in proportion.
    return paidMinor > 0n
      ? shareHalfUp(grossMinor, tax.exactMinor, paidMinor)
      : taxInsideMinor(grossMinor, tax.ratePpm);
  }
  const taxMinor = taxInside(paidMinor);

  // Shares are cut from the seller's own price, so that the platform's discount costs the seller nothing.
  const priceMinor = subtotalMinor - (terms.sellerDiscountMinor ?? 0n);
  const netMinor = priceMinor - taxInside(priceMinor);
  const commissionMinor =
    (commissionPpm === null ? netMinor : partOf(netMinor, commissionPpm)) + (terms.fixedFeeMinor ?? 0n);
  const feeTaxMinor =
    feeMinor === undefined
      ? least(partOf(commissionMinor, feeTaxRatePpm), netMinor - commissionMinor)
      : taxInsideMinor(feeMinor, feeTaxRatePpm);
  const platformLegMinor = feeMinor === undefined ? commissionMinor : feeMinor - feeTaxMinor;
  // Tax is due on what the buyer pays, so that is all that a liable seller is given to remit.
  const sellerLegMinor = netMinor - platformLegMinor - feeTaxMinor + (tax.liable === "seller" ? taxMinor : 0n);
  const taxLegMinor = (tax.liable === "seller" ? 0n : taxMinor) + feeTaxMinor;
  const bonusMinor = terms.bonusMinor ?? 0n;

  return {
    currency: terms.unitPrice.currency,
    subtotalMinor,
    discountMinor,
    taxMinor,
    taxLegMinor,
    sellerLegMinor,
    platformLegMinor: platformLegMinor + bonusMinor,
    promotionLegMinor: taxLegMinor + sellerLegMinor + platformLegMinor + bonusMinor - (subtotalMinor - discountMinor),
  };
}
