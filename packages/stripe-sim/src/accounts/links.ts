import type Stripe from "stripe";
import { z } from "zod";
import { invalid, missing } from "../api/errors.ts";
import { text, url } from "../api/params.ts";
import { newId } from "../world/random.ts";
import type { OnboardingLink } from "../world/state.ts";
import { get, minuteSeconds, type World } from "../world/world.ts";
import { accessibleAccount, onboard } from "./standing.ts";

export const accountLinkParams = z.strictObject({
  account: text(),
  collection_options: z.strictObject({ fields: z.enum(["currently_due", "eventually_due"]) }).optional(),
  refresh_url: url,
  return_url: url,
  type: z.literal("account_onboarding"),
});

export function createAccountLink(world: World, params: z.output<typeof accountLinkParams>): Stripe.AccountLink {
  const account = get(world, "account", params.account, "account");
  const expiresAt = world.now + 5 * minuteSeconds;
  const link = { accountId: account.id, expiresAt, refreshUrl: params.refresh_url, returnUrl: params.return_url };
  return { object: "account_link", created: world.now, expires_at: expiresAt, url: issueLink(world, link) };
}

/** Returns the URL of a new onboarding page. */
export function issueLink(world: World, link: Omit<OnboardingLink, "stage">): string {
  const id = newId(world, "link");
  world.state.onboardingLinks[id] = { ...link, stage: "new" };
  return `${world.origin}/setup/${id}`;
}

export function createLoginLink(world: World, accountId: string): Stripe.LoginLink {
  const account = accessibleAccount(world, accountId);
  if (account.controller?.stripe_dashboard?.type !== "express") {
    throw invalid("Cannot create a login link for an account that does not have access to the Express Dashboard.");
  }
  if (!account.details_submitted) {
    throw invalid("Cannot create a login link for an account that has not completed onboarding.");
  }
  return { object: "login_link", created: world.now, url: `${world.origin}/express/${account.id}` };
}

function linkOf({ state }: World, id: string): OnboardingLink {
  const link = Object.hasOwn(state.onboardingLinks, id) && state.onboardingLinks[id];
  if (!link) throw missing("account link", id);
  return link;
}

const isFresh = (world: World, link: OnboardingLink) => link.stage === "new" && world.now < link.expiresAt;

/** Uses the link up, and says whether it still worked. */
export function openLink(world: World, id: string): { link: OnboardingLink; works: boolean } {
  const link = linkOf(world, id);
  const works = isFresh(world, link);
  if (works) link.stage = "opened";
  return { link, works };
}

/** Returns where the seller goes next. The expiry is for opening the form, not for filling it in. */
export function submitLink(world: World, id: string): string {
  const link = linkOf(world, id);
  if (link.stage !== "opened" && !isFresh(world, link)) return link.refreshUrl;
  link.stage = "submitted";
  onboard(world, link.accountId);
  return link.returnUrl;
}
