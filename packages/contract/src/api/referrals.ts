import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";
import { currency, priceMinor, text } from "./fields.ts";
import { forCustomer } from "./paired.ts";

export const Referrals = z
  .object({ code: z.string(), was_invited: z.boolean(), invited: z.int(), rewarded: z.int() })
  .meta({ id: "Referrals" });

export const [openReferrals, buyerOpenReferrals] = forCustomer("openReferrals", "referral-code", "customers:write", {
  method: "post",
  summary: "Get the customer's referral code, made on first asking, and how it has done",
  response: Referrals,
});

export const [attributeReferral, buyerAttributeReferral] = forCustomer(
  "attributeReferral",
  "referrals",
  "customers:write",
  {
    method: "post",
    summary: "Record who invited this customer. The first attribution stands.",
    body: z.strictObject({ code: text(100) }),
    response: Referrals,
  },
);

export const setReferralRewards = {
  name: "setReferralRewards",
  method: "put",
  path: "/v1/referral-rewards/{currency}",
  summary: "Set the credit that each side gets when an invitee first pays in this currency",
  access: "promotions:write",
  params: z.object({ currency }),
  body: z.strictObject({
    inviter_minor: priceMinor,
    invitee_minor: priceMinor,
    expires_in_days: z.int().min(1).max(36_500).optional(),
    max_per_inviter: z.int().min(1).max(1_000_000).optional(),
  }),
  response: z.object({ currency: z.string() }),
} satisfies Endpoint;
