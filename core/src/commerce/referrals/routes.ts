import * as api from "@moneyspine/contract/api";
import { referralRewards } from "@moneyspine/db";
import { audit } from "../../platform/audit/record.ts";
import { atomicCustomerRoute } from "../../platform/customers/paired-routes.ts";
import { atomicRoute, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { attributeReferral, referralsOf } from "./attribute.ts";

export const referralRoutes = ({ random }: Store): Route[] => [
  ...atomicCustomerRoute([api.openReferrals, api.buyerOpenReferrals], (tx, customer) =>
    referralsOf(tx, random, customer.id),
  ),
  ...atomicCustomerRoute([api.attributeReferral, api.buyerAttributeReferral], async (tx, customer, { body }) => {
    await attributeReferral(tx, customer.id, body.code);
    return referralsOf(tx, random, customer.id);
  }),
  atomicRoute(api.setReferralRewards, async (tx, { params: { currency }, body, caller }) => {
    const set = {
      inviterMinor: body.inviter_minor,
      inviteeMinor: body.invitee_minor,
      expiresInDays: body.expires_in_days ?? null,
      maxPerInviter: body.max_per_inviter ?? null,
    };
    await tx
      .insert(referralRewards)
      .values({ currency, ...set })
      .onConflictDoUpdate({ target: referralRewards.currency, set });
    await audit(tx, { actor: caller, action: "referral_rewards.set", subjectId: currency });
    return { currency };
  }),
];
