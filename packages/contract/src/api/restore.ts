import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { instant, minor, page, pageQuery, reason } from "./fields.ts";

export const LostObject = z
  .object({
    /** Stripe's id. */
    id: z.string(),
    type: z.enum(vocabulary.lostObjectTypes),
    /** `booked` as if it had never been lost, `classified` by an operator, or neither yet. */
    state: z.enum(["booked", "classified", "open"]),
    order_id: z.string().nullable(),
    stripe_customer_id: z.string().nullable(),
    currency: z.string(),
    amount_minor: minor,
    created_at: instant,
  })
  .meta({ id: "LostObject" });

export const Restore = z
  .object({
    /** Whether payouts, reversals and renewals wait for `resumeAfterRestore`. */
    holding: z.boolean(),
    found_at: instant.nullable(),
  })
  .meta({ id: "Restore" });

export const getRestore = {
  name: "getRestore",
  method: "get",
  access: "books:read",
  path: "/v1/restore",
  summary: "Read whether the database was found to be behind Stripe, and list what it had lost, newest first",
  query: z.strictObject(pageQuery),
  response: z.object({ ...Restore.shape, ...page(LostObject).shape }),
} satisfies Endpoint;

export const resumeAfterRestore = {
  name: "resumeAfterRestore",
  method: "post",
  access: "books:write",
  path: "/v1/restore/resume",
  summary: "Reconcile once more, and then let payouts, reversals and renewals go on",
  body: z.strictObject({ reason }),
  response: Restore,
} satisfies Endpoint;
