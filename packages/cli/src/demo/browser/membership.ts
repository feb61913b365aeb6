import { buyer, shopUrl } from "./buyer.ts";
import { actions, button, byId, day, element, goTo, say } from "./dom.ts";

/** Stripe's pages lead back here, and the shop then asks Moneyspine to look at what happened there. */
const back = () => shopUrl("?membership");

async function subscribe(): Promise<void> {
  const { url } = await buyer.subscribe({
    body: { price: "price_club_monthly", success_url: back(), cancel_url: back() },
  });
  await goTo(url ?? back());
}

const openPortal = async () => goTo((await buyer.createPortalLink({ body: { return_url: back() } })).url);

async function setEnd(id: string, when: "period_end" | "never"): Promise<void> {
  await buyer.cancelSubscription({ params: { id }, body: { when } });
  await showMembership();
  say(when === "never" ? "Your subscription will renew." : "Your subscription will not renew.");
}

export async function showMembership(): Promise<void> {
  const { tier, limits, ends_at: endsAt, subscriptions } = await buyer.getEntitlement();
  const billed = subscriptions.find(({ billing, state }) => billing === "stripe" && state !== "ended");
  const standing =
    tier && endsAt
      ? `You are a ${tier} until ${day(endsAt)}, with ${limits.downloads} downloads.`
      : "You are not a member.";
  const renewal =
    billed &&
    (billed.state !== "active" && billed.state !== "trialing"
      ? "Your subscription is waiting for a payment."
      : `Your subscription ${billed.cancel_at ? "ends" : "renews"} on ${day(billed.cancel_at ?? billed.ends_at)}.`);
  const buttons = billed
    ? [
        button("Manage billing", openPortal),
        billed.cancel_at
          ? button("Keep subscription", () => setEnd(billed.id, "never"), "plain")
          : button("Cancel subscription", () => setEnd(billed.id, "period_end"), "plain"),
      ]
    : [button("Subscribe for €9.00 a month", subscribe)];
  byId("membership").replaceChildren(
    element("h2", {}, "Membership"),
    element("p", {}, standing, " ", renewal),
    actions(...buttons),
  );
}
