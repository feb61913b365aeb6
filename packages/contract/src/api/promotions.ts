import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";
import {
  Amount,
  currency,
  externalId,
  instant,
  page,
  pageQuery,
  partyParams,
  positiveMinor,
  promotionCode,
  sku,
} from "./fields.ts";
import { BuyerCheckout } from "./order-shapes.ts";
import { forCustomer } from "./paired.ts";

const uses = z.int().min(1).max(1_000_000_000);

export const Promotion = z
  .object({
    id: z.string(),
    external_id: z.string(),
    basis_points: z.int().nullable(),
    amounts: z.array(Amount).nullable(),
    skus: z.array(z.string()).nullable(),
    seller: z.string().nullable(),
    active: z.boolean(),
    starts_at: instant.nullable(),
    ends_at: instant.nullable(),
    max_uses: z.int().nullable(),
    max_uses_per_customer: z.int().nullable(),
    new_customers_only: z.boolean(),
    /** Uses count open and paid orders. */
    codes: z.array(z.object({ code: z.string(), active: z.boolean(), max_uses: z.int().nullable(), uses: z.int() })),
  })
  .meta({ id: "Promotion" });

export const savePromotion = {
  name: "savePromotion",
  method: "put",
  path: "/v1/promotions/{external_id}",
  summary: "Create or update a promotion under the shop's own id. A code that is left out stops working.",
  access: "promotions:write",
  params: partyParams,
  body: z
    .strictObject({
      basis_points: z.int().min(1).max(10_000).optional(),
      amounts: z
        .array(z.strictObject({ currency, amount_minor: positiveMinor }))
        .min(1)
        .max(200)
        .optional(),
      skus: z.array(sku).min(1).max(1000).optional(),
      /** This seller bears the discount, and it applies to their lines alone. */
      seller: externalId.optional(),
      codes: z
        .array(z.strictObject({ code: promotionCode, max_uses: uses.optional() }))
        .min(1)
        .max(1000)
        .refine((codes) => new Set(codes.map(({ code }) => code)).size === codes.length, "must name each code once"),
      active: z.boolean().default(true),
      starts_at: instant.optional(),
      ends_at: instant.optional(),
      max_uses: uses.optional(),
      max_uses_per_customer: uses.optional(),
      new_customers_only: z.boolean().default(false),
    })
    .refine((terms) => (terms.basis_points === undefined) !== (terms.amounts === undefined), {
      path: ["basis_points"],
      error: "or amounts is needed, and not both",
    })
    .refine(({ starts_at: start, ends_at: end }) => !start || !end || start < end, {
      path: ["ends_at"],
      error: "must be after starts_at",
    }),
  response: Promotion,
} satisfies Endpoint;

export const listPromotions = {
  name: "listPromotions",
  method: "get",
  path: "/v1/promotions",
  summary: "List promotions with their uses, newest first",
  access: "promotions:read",
  query: z.strictObject({ ...pageQuery, external_id: externalId.optional() }),
  response: page(Promotion),
} satisfies Endpoint;

export const [setCheckoutCode, buyerSetCheckoutCode] = forCustomer(
  "setCheckoutCode",
  "promotion-code",
  "orders:write",
  {
    method: "post",
    summary: "Put a code on the open checkout, or with null take it off. A code that is refused changes nothing.",
    body: z.strictObject({ code: promotionCode.nullable() }),
    response: BuyerCheckout,
  },
);
