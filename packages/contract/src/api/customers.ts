import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";
import { email, instant, locale, page, partyParams, prefixedId } from "./fields.ts";
import { BillingDetails } from "./legal-details.ts";
import { listQuery } from "./periods.ts";

export const Customer = z
  .object({
    id: z.string(),
    external_id: z.string(),
    email: z.string().nullable(),
    locale: z.string().nullable(),
    billing_details: BillingDetails.nullable(),
    stripe_customer_id: z.string().nullable(),
    created_at: instant,
  })
  .meta({ id: "Customer" });

export const Token = z.object({ token: z.string(), expires_at: instant }).meta({ id: "Token" });

export const tokenRequest = z.strictObject({ expires_in_seconds: z.int().min(60).max(86_400).default(900) });

const params = partyParams;

export const saveCustomer = {
  name: "saveCustomer",
  method: "put",
  path: "/v1/customers/{external_id}",
  summary: "Create or update a customer under the shop's own id. A field that is left out keeps its value.",
  access: "customers:write",
  params,
  body: z.strictObject({
    email: email.nullable().optional(),
    locale: locale.nullable().optional(),
    billing_details: BillingDetails.nullable().optional(),
    stripe_customer_id: prefixedId("cus").nullable().optional(),
  }),
  response: Customer,
} satisfies Endpoint;

export const getCustomer = {
  name: "getCustomer",
  method: "get",
  path: "/v1/customers/{external_id}",
  summary: "Read a customer",
  access: "customers:read",
  params,
  response: Customer,
} satisfies Endpoint;

export const listCustomers = {
  name: "listCustomers",
  method: "get",
  path: "/v1/customers",
  summary: "List customers, newest first",
  access: "customers:read",
  query: listQuery({ state: z.enum(["active", "erased"]).optional() }),
  response: page(Customer),
} satisfies Endpoint;

export const createCustomerToken = {
  name: "createCustomerToken",
  method: "post",
  path: "/v1/customers/{external_id}/tokens",
  summary: "Mint a short-lived token with which a browser acts as this customer",
  access: "customers:write",
  params,
  body: tokenRequest,
  status: 201,
  response: Token,
} satisfies Endpoint;
