import { z } from "zod";
import { codeStates } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { currency, instant, minor, page, pageQuery, positiveMinor, prefixedId, reason, sku, text } from "./fields.ts";
import { BuyerOrder } from "./order-shapes.ts";
import { orderParams } from "./orders.ts";
import { forCustomer, forOwner } from "./paired.ts";
import { browserSelection } from "./selection.ts";

/** A plan's term, or else an amount of credit. */
const reward = { currency: z.string().nullable(), amount_minor: minor.nullable(), plan: z.string().nullable() };

export const Gift = z
  .object({ order_id: z.string(), state: z.enum(codeStates), ...reward, claimed_at: instant.nullable() })
  .meta({ id: "Gift" });

export const CodeBatch = z
  .object({
    id: z.string(),
    name: z.string(),
    issued: z.int(),
    claimed: z.int(),
    revoked: z.int(),
    expires_at: instant.nullable(),
    created_at: instant,
  })
  .meta({ id: "CodeBatch" });

const oneReward = z.refine<{ amount_minor?: bigint | undefined; plan?: string | undefined }>(
  (body) => (body.amount_minor === undefined) !== (body.plan === undefined),
  {
    path: ["plan"],
    error: "or amount_minor is needed, and not both",
  },
);
const rewardRequest = { amount_minor: positiveMinor.optional(), plan: sku.optional() };

export const [orderGift, buyerOrderGift] = forCustomer("orderGift", "gifts", "orders:write", {
  method: "post",
  summary: "Place an order for a gift of credit or of a plan. It is paid like any other.",
  body: browserSelection.pick({ currency: true, buyer: true }).extend(rewardRequest).check(oneReward),
  status: 201,
  response: BuyerOrder,
});

export const [getGift, buyerGetGift] = forOwner("getGift", "orders/{id}/gift", "orders:read", {
  method: "get",
  summary: "Read a paid order's gift",
  params: orderParams,
  response: Gift,
});

export const [issueGiftCode, buyerIssueGiftCode] = forOwner("issueGiftCode", "orders/{id}/gift/code", "orders:write", {
  method: "post",
  summary: "Make the gift's code and show it once. Any earlier code of the gift stops working.",
  params: orderParams,
  response: z.object({ code: z.string() }),
});

export const [revokeGift, buyerRevokeGift] = forOwner("revokeGift", "orders/{id}/gift/revoke", "refunds:write", {
  method: "post",
  summary: "Revoke a gift that has not been claimed, and refund it",
  params: orderParams,
  response: Gift,
});

export const [redeemCode, buyerRedeemCode] = forCustomer("redeemCode", "redemptions", "wallets:write", {
  method: "post",
  summary: "Claim a gift or a code. Every refusal is the same, and ten in an hour stop further tries.",
  body: z.strictObject({ code: text(100) }),
  response: z.object(reward),
});

export const createCodeBatch = {
  name: "createCodeBatch",
  method: "post",
  path: "/v1/code-batches",
  summary: "Issue up to 10,000 codes. They are shown in this answer alone.",
  access: "promotions:write",
  body: z
    .strictObject({
      name: text(200),
      count: z.int().min(1).max(10_000),
      currency: currency.optional(),
      ...rewardRequest,
      credit_expires_in_days: z.int().min(1).max(36_500).optional(),
      expires_at: instant.optional(),
    })
    .check(oneReward)
    .refine((body) => (body.currency === undefined) === (body.amount_minor === undefined), {
      path: ["currency"],
      error: "goes with amount_minor",
    }),
  status: 201,
  response: z.object({ ...CodeBatch.shape, codes: z.array(z.string()).nullable() }),
} satisfies Endpoint;

export const listCodeBatches = {
  name: "listCodeBatches",
  method: "get",
  path: "/v1/code-batches",
  summary: "List batches, newest first",
  access: "promotions:read",
  query: z.strictObject(pageQuery),
  response: page(CodeBatch),
} satisfies Endpoint;

export const revokeCodeBatch = {
  name: "revokeCodeBatch",
  method: "post",
  path: "/v1/code-batches/{id}/revoke",
  summary: "Revoke a batch's unclaimed codes",
  access: "promotions:write",
  params: z.object({ id: prefixedId("bat") }),
  body: z.strictObject({ reason }),
  response: CodeBatch,
} satisfies Endpoint;
