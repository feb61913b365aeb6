import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";
import { instant, partyParams, percent, prefixedId } from "./fields.ts";

export const Seller = z
  .object({
    id: z.string(),
    external_id: z.string(),
    commission_percent: z.string(),
    stripe_account_id: z.string().nullable(),
    created_at: instant,
  })
  .meta({ id: "Seller" });

const params = partyParams;

export const saveSeller = {
  name: "saveSeller",
  method: "put",
  path: "/v1/sellers/{external_id}",
  summary: "Create or update a seller under the shop's own id. A linked Stripe account cannot be changed.",
  access: "sellers:write",
  params,
  body: z.strictObject({ commission_percent: percent, stripe_account_id: prefixedId("acct").optional() }),
  response: Seller,
} satisfies Endpoint;

export const getSeller = {
  name: "getSeller",
  method: "get",
  path: "/v1/sellers/{external_id}",
  summary: "Read a seller",
  access: "sellers:read",
  params,
  response: Seller,
} satisfies Endpoint;
