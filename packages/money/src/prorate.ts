import type { LineAmounts } from "./line.ts";
import { shareHalfUp } from "./rate.ts";

/** The parts of a line that a refund returns. */
export type LineShares = Pick<
  LineAmounts,
  "taxMinor" | "taxLegMinor" | "sellerLegMinor" | "platformLegMinor" | "promotionLegMinor"
>;

type TaxedLine = LineShares & { taxLiable?: "platform" | "seller" };

/** What the buyer paid for these shares. */
export const grossMinor = (shares: LineShares) =>
  shares.taxLegMinor + shares.sellerLegMinor + shares.platformLegMinor - shares.promotionLegMinor;

/**
 * How much of each leg has gone back once `returnedMinor` of the line has, in total. A refund posts this after it less
 * this before it, so rounding never accumulates and a full refund returns each leg exactly.
 *
 * Tax goes to nearest, because it has to match what is remitted. The seller's share rounds down and the promotion up,
 * so the platform fronts the odd cent. A line that cost nothing comes back whole, or by `prorateUnits`.
 *
 * @example // of 100 with tax 5 and seller 95: tax 3, seller 47
 * prorate(line, 50n);
 */
export function prorate(line: TaxedLine, returnedMinor: bigint): LineShares {
  const wholeMinor = grossMinor(line);
  if (returnedMinor < 0n || returnedMinor > wholeMinor) throw new RangeError("A line cannot return more than it cost");
  return wholeMinor === 0n ? fractionOf(line, 1n, 1n) : fractionOf(line, returnedMinor, wholeMinor);
}

/**
 * The same for a line that cost nothing, where only the units that have come back give a proportion.
 *
 * @example // of two units with seller 3600, platform 400 and promotion 4000: seller 1800, platform 200, promotion 2000
 * prorateUnits(line, 1);
 */
export function prorateUnits(line: TaxedLine & { quantity: number }, returnedQuantity: number): LineShares {
  if (returnedQuantity < 0 || returnedQuantity > line.quantity)
    throw new RangeError("A line cannot return more units than it has");
  return fractionOf(line, BigInt(returnedQuantity), BigInt(line.quantity));
}

function fractionOf(line: TaxedLine, part: bigint, whole: bigint): LineShares {
  const returnedMinor = (grossMinor(line) * part) / whole;
  // The tax leg can hold the tax on the sale and the tax on the commission, which go on different documents.
  const saleTaxMinor = line.taxLiable === "platform" ? line.taxMinor : 0n;
  const taxLegMinor =
    shareHalfUp(saleTaxMinor, part, whole) + shareHalfUp(line.taxLegMinor - saleTaxMinor, part, whole);
  const sellerLegMinor = (line.sellerLegMinor * part) / whole;
  const promotionLegMinor = (line.promotionLegMinor * part + whole - 1n) / whole;
  return {
    taxMinor: shareHalfUp(line.taxMinor, part, whole),
    taxLegMinor,
    sellerLegMinor,
    platformLegMinor: returnedMinor - taxLegMinor - sellerLegMinor + promotionLegMinor,
    promotionLegMinor,
  };
}

export function subtractShares(left: LineShares, right: LineShares): LineShares {
  return {
    taxMinor: left.taxMinor - right.taxMinor,
    taxLegMinor: left.taxLegMinor - right.taxLegMinor,
    sellerLegMinor: left.sellerLegMinor - right.sellerLegMinor,
    platformLegMinor: left.platformLegMinor - right.platformLegMinor,
    promotionLegMinor: left.promotionLegMinor - right.promotionLegMinor,
  };
}

export const noShares: LineShares = {
  taxMinor: 0n,
  taxLegMinor: 0n,
  sellerLegMinor: 0n,
  platformLegMinor: 0n,
  promotionLegMinor: 0n,
};

export const addShares = (left: LineShares, right: LineShares): LineShares =>
  subtractShares(left, subtractShares(noShares, right));
