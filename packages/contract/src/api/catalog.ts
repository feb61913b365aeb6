import { z } from "zod";
import { productKinds, taxLiabilities, taxTreatments } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import {
  currency,
  externalId,
  instant,
  minor,
  page,
  pageQuery,
  positiveMinor,
  priceMinor,
  sku,
  text,
} from "./fields.ts";
import { addOnTerms, planTerms } from "./plans.ts";
import { countryTaxRate } from "./tax.ts";

/** The terms that only some kinds of product have. */
export const kindTerms = z.object({
  credit_expires_in_days: z.int().min(1).max(36_500).optional(),
  plan: planTerms.optional(),
  add_on: addOnTerms.optional(),
});

export type KindTerms = z.output<typeof kindTerms>;

export const ProductOffer = z
  .object({
    sku: z.string(),
    name: z.string(),
    description: z.string().nullable(),
    kind: z.enum(productKinds),
    prices: z.array(z.object({ currency: z.string(), unit_amount_minor: minor, credit_minor: minor.optional() })),
    ...kindTerms.shape,
    tax_inclusive: z.boolean(),
  })
  .meta({ id: "ProductOffer" });

export const Product = z
  .object({
    id: z.string(),
    ...ProductOffer.shape,

    active: z.boolean(),
    version: z.int(),
    seller: z.string().nullable(),
    tax_liable: z.enum(taxLiabilities),
    tax_rates: z.array(z.object({ country: z.string(), percent: z.string(), treatment: z.enum(taxTreatments) })),
    published_at: instant,
  })
  .meta({ id: "Product" });

const distinct = (values: string[]) => new Set(values).size === values.length;

export const productTerms = z
  .strictObject({
    kind: z.enum(productKinds).exclude(["ticket"]).default("product"),
    name: text(200),
    description: text(1000).optional(),
    active: z.boolean().default(true),
    seller: externalId.optional(),
    prices: z
      .array(z.strictObject({ currency, unit_amount_minor: priceMinor, credit_minor: positiveMinor.optional() }))
      .min(1)
      .max(200)
      .refine((prices) => distinct(prices.map((price) => price.currency)), "must name each currency once"),
    tax_inclusive: z.boolean().default(true),
    tax_liable: z.enum(taxLiabilities).default("platform"),
    tax_rates: z
      .array(countryTaxRate)
      .max(300)
      .refine((rates) => distinct(rates.map((rate) => rate.country)), "must name each country once")
      .default([]),
    ...kindTerms.shape,
  })
  .refine((terms) => terms.tax_liable === "platform" || terms.seller !== undefined, {
    path: ["tax_liable"],
    error: "can be seller only on a product that has a seller",
  })
  .superRefine((terms, context) => {
    const refuse = (path: PropertyKey[], message: string) => context.addIssue({ code: "custom", path, message });
    const isPack = terms.kind === "credit_pack";
    for (const [index, { unit_amount_minor: priceMinor, credit_minor: creditMinor }] of terms.prices.entries()) {
      const path = ["prices", index, "credit_minor"];
      if (isPack && (creditMinor === undefined || creditMinor < priceMinor)) refuse(path, "must be at least the price");
      if (!isPack && creditMinor !== undefined) refuse(path, "is only for a credit_pack");
    }
    if (!isPack && terms.credit_expires_in_days) refuse(["credit_expires_in_days"], "is only for a credit_pack");
    if (isPack && terms.tax_rates.length > 0) refuse(["tax_rates"], "must be empty: credit is taxed when it is spent");
    for (const [key, kind] of [
      ["plan", "plan"],
      ["add_on", "plan_add_on"],
    ] as const) {
      if ((terms.kind === kind) !== (terms[key] !== undefined))
        refuse([key], `is for the kind ${kind}, which needs it`);
    }
    if (terms.kind !== "product" && terms.kind !== "shipping" && terms.seller)
      refuse(["seller"], "is only for a product or for shipping");
  });

export const Stock = z.object({ on_hand: z.int().nullable(), held: z.int() }).meta({ id: "Stock" });

const params = z.object({ sku });

export const publishProduct = {
  name: "publishProduct",
  method: "put",
  path: "/v1/products/{sku}",
  summary: "Publish a product. Changed terms make a new version; earlier versions never change.",
  access: "catalog:write",
  params,
  body: productTerms,
  response: Product,
} satisfies Endpoint;

export const getProduct = {
  name: "getProduct",
  method: "get",
  path: "/v1/products/{sku}",
  summary: "Read a product's current version, or an earlier one",
  access: "catalog:read",
  params,
  query: z.strictObject({ version: z.coerce.number<string>().int().min(1).max(1_000_000_000).optional() }),
  response: Product,
} satisfies Endpoint;

export const listProducts = {
  name: "listProducts",
  method: "get",
  path: "/v1/products",
  summary: "List products, newest first",
  access: "catalog:read",
  query: z.strictObject(pageQuery),
  response: page(Product),
} satisfies Endpoint;

export const setStock = {
  name: "setStock",
  method: "put",
  path: "/v1/products/{sku}/stock",
  summary: "Set how many are unsold, those held by open orders included. Null is unlimited.",
  access: "catalog:write",
  params,
  body: z.strictObject({ on_hand: z.int().min(0).max(1_000_000_000).nullable() }),
  response: Stock,
} satisfies Endpoint;

export const getStock = {
  name: "getStock",
  method: "get",
  path: "/v1/products/{sku}/stock",
  summary: "Read a product's stock",
  access: "catalog:read",
  params,
  response: Stock,
} satisfies Endpoint;
