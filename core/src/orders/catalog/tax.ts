import { Refusal } from "@moneyspine/contract";
import { anyOtherCountry, type LineRequest } from "@moneyspine/contract/api";
import type { orderLines } from "@moneyspine/db";
import { percentToPpm } from "@moneyspine/money";
import type { Product } from "./product.ts";

export type LineTax = Pick<
  typeof orderLines.$inferSelect,
  "taxRatePpm" | "taxCountry" | "taxTreatment" | "taxInclusive" | "taxLiable"
> &
  Partial<Pick<typeof orderLines.$inferSelect, "taxAmounts">>;

/**
 * The tax of a line: as the caller states it, or else the product's rate for the buyer's country. A product that has
 * rates is never sold untaxed because a country was missing or left out.
 */
export function lineTax(
  line: Pick<LineRequest, "tax">,
  product: Product | undefined,
  buyerCountry: string | undefined,
  countryField = "buyer.country",
): LineTax {
  if (line.tax) {
    const { percent, country, treatment, inclusive, liable, amounts } = line.tax;
    const percents = percent === undefined ? (amounts ?? []).map((part) => part.percent) : [percent];
    return {
      taxRatePpm: percents.reduce((total, each) => total + percentToPpm(each), 0),
      taxAmounts: amounts?.map((part) => ({ ...part, amount_minor: Number(part.amount_minor) })),
      taxCountry: country,
      taxTreatment: treatment,
      taxInclusive: inclusive,
      taxLiable: liable,
    };
  }

  const terms = {
    taxCountry: buyerCountry ?? null,
    taxInclusive: product?.terms.taxInclusive ?? true,
    taxLiable: product?.terms.taxLiable ?? "platform",
  };
  if (!product || product.taxRates.length === 0) return { ...terms, taxRatePpm: 0, taxTreatment: "out_of_scope" };

  const rateFor = (country: string) => product.taxRates.find((rate) => rate.country === country);
  if (buyerCountry === undefined && product.taxRates.some((rate) => rate.country !== anyOtherCountry)) {
    throw Refusal.ofField("tax_rate_missing", countryField, `is needed to tax ${product.sku}`);
  }
  const rate = rateFor(buyerCountry ?? anyOtherCountry) ?? rateFor(anyOtherCountry);
  if (!rate) throw Refusal.ofField("tax_rate_missing", countryField, `has no tax rate on ${product.sku}`);
  return { ...terms, taxRatePpm: rate.ratePpm, taxTreatment: rate.treatment };
}
