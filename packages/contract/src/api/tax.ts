import { z } from "zod";
import {
  jurisdictionLevels,
  ratedTaxTreatments,
  taxLiabilities,
  taxTreatments,
  type TaxTreatment,
} from "../vocabulary.ts";
import { country, minor, percent, priceMinor, text } from "./fields.ts";

/** In a product's tax rates, every country that has no rate of its own. */
export const anyOtherCountry = "*";

const rate = { percent, treatment: z.enum(taxTreatments).default("standard") };

const unratedError = 'must be "0" unless the treatment is standard or reduced';

const rateFitsTreatment = z.refine<{ percent: string; treatment: TaxTreatment }>(
  (tax) => tax.percent === "0" || ratedTaxTreatments.includes(tax.treatment),
  { path: ["percent"], error: unratedError },
);

export const countryTaxRate = z
  .strictObject({
    country: z.string().regex(/^([A-Z]{2}|\*)$/, 'must be an upper-case ISO 3166-1 code, or "*" for all others'),
    ...rate,
  })
  .check(rateFitsTreatment);

/** Who levies a tax, named as Stripe Tax does. `state` tells apart two cities or counties of one name. */
export const Jurisdiction = z
  .strictObject({ level: z.enum(jurisdictionLevels), name: text(100), state: text(100).optional() })
  .meta({ id: "Jurisdiction" });

/** One jurisdiction's part of a line's tax. */
export const TaxAmount = z
  .object({ ...Jurisdiction.shape, percent: z.string(), amount_minor: minor })
  .meta({ id: "TaxAmount" });
export type WrittenTaxAmount = z.input<typeof TaxAmount>;

export const lineTax = z
  .strictObject({
    ...rate,
    /** With `amounts` it defaults to the sum of theirs. */
    percent: percent.optional(),
    country,
    inclusive: z.boolean(),
    liable: z.enum(taxLiabilities).default("platform"),
    /** The exact tax on the whole line after its discount, from the shop's tax service. */
    amounts: z
      .array(z.strictObject({ ...Jurisdiction.shape, percent, amount_minor: priceMinor }))
      .min(1)
      .max(10)
      .optional(),
  })
  .superRefine(({ percent, treatment, amounts }, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    if (percent === undefined && !amounts) refuse("percent", "is required");
    if (ratedTaxTreatments.includes(treatment)) return;
    if ((percent ?? "0") !== "0") refuse("percent", unratedError);
    if (amounts?.some((part) => part.percent !== "0" || part.amount_minor !== 0n)) refuse("amounts", unratedError);
  });

/** A rate that applies in one country, whoever buys. */
export const placedTaxRate = z.strictObject({ country, ...rate }).check(rateFitsTreatment);
export type PlacedTaxRate = z.output<typeof placedTaxRate>;
