import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";
import { partyParams } from "./fields.ts";

type Shape = Omit<Endpoint, "name" | "path" | "access" | "params">;

const forBuyer = (name: string) => `buyer${name.charAt(0).toUpperCase()}${name.slice(1)}`;

/** One call for a service, under the customer's path, and the same for that customer's browser. */
export function forCustomer<const Own extends Shape, const Access extends Endpoint["access"]>(
  name: string,
  path: string,
  access: Access,
  shape: Own,
) {
  return [
    { ...shape, name, path: `/v1/customers/{external_id}/${path}`, access, params: partyParams },
    { ...shape, name: forBuyer(name), path: `/v1/checkout/${path}`, access: "token" },
  ] as const;
}

/** The same for a call on something that a customer owns. `path` has its `{id}`. */
export function forOwner<const Own extends Shape & { params: z.ZodObject }, const Access extends Endpoint["access"]>(
  name: string,
  path: string,
  access: Access,
  shape: Own,
) {
  return [
    { ...shape, name, path: `/v1/${path}`, access },
    { ...shape, name: forBuyer(name), path: `/v1/checkout/${path}`, access: "token" },
  ] as const;
}
