import type Stripe from "stripe";
import { z } from "zod";
import { issueLink } from "../accounts/links.ts";
import { text, url } from "../api/params.ts";
import { timestamp } from "../api/v2.ts";
import { minuteSeconds, type World } from "../world/world.ts";
import { accountForV2 } from "./access.ts";

const collectionOptions = z.strictObject({
  fields: z.enum(["currently_due", "eventually_due"]),
  future_requirements: z.enum(["include", "omit"]),
});

export const linkFields = z.strictObject({
  account: text(),
  use_case: z.strictObject({
    type: z.literal("account_onboarding"),
    account_onboarding: z.strictObject({
      collection_options: collectionOptions.partial().optional(),
      refresh_url: url,
      return_url: url.optional(),
    }),
  }),
});

export function createV2Link(world: World, fields: z.output<typeof linkFields>): Stripe.V2.Core.AccountLink {
  const { id: accountId } = accountForV2(world, fields.account);
  const { refresh_url: refreshUrl, return_url: returnUrl = `${world.origin}/express/${accountId}` } =
    fields.use_case.account_onboarding;
  const expiresAt = world.now + 10 * minuteSeconds;
  return {
    object: "v2.core.account_link",
    account: accountId,
    created: timestamp(world.now),
    expires_at: timestamp(expiresAt),
    livemode: world.livemode,
    url: issueLink(world, { accountId, expiresAt, refreshUrl, returnUrl }),
    use_case: fields.use_case,
  };
}
