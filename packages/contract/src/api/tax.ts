import { z } from "zod";
import { ratedTaxTreatments, taxLiabilities, taxTreatments, type TaxTreatment } from "../vocabulary.ts";
import { country, percent } from "./fields.ts";

/** In a product's tax rates, every country that has no rate of its own. */
export const anyOtherCountry = "*";

const rate = { percent, treatment: z.enum(taxTreatments).default("standard") };

const rateFitsTreatment = z.refine<{ percent: string; treatment: TaxTreatment }>(
  (tax) => tax.percent === "0" || ratedTaxTreatments.includes(tax.treatment),
  { path: ["percent"], error: 'must be "0" unless the treatment is standard or reduced' },
);

export const countryTaxRate = z
  .strictObject({
    country: z.string().regex(/^([A-Z]{2}|\*)$/, 'must be an upper-case ISO 3166-1 code, or "*" for all others'),
    ...rate,
  })
  .check(rateFitsTreatment);

export const lineTax = z
  .strictObject({
    ...rate,
    country,
    inclusive: z.boolean(),
    liable: z.enum(taxLiabilities).default("platform"),
  })
  .check(rateFitsTreatment);

/** A rate that applies in one country, whoever buys. */
export const placedTaxRate = z.strictObject({ country, ...rate }).check(rateFitsTreatment);
