import { html } from "hono/html";
import { formatAmount } from "../balance/currencies.ts";
import { layout, type Markup } from "../pages/layout.ts";
import type { OnboardingLink } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { connectedBalance } from "./balance.ts";

export function onboardingPage({ accountId, returnUrl }: OnboardingLink): Markup {
  return layout(
    "Set up payouts",
    html`<p>Stripe would now ask who is behind ${accountId}, and for a bank account.</p>
      <form method="post"><button>Finish onboarding</button></form>
      <p><a href="${returnUrl}">Leave for now</a></p>`,
  );
}

export function dashboardPage(world: World, accountId: string): Markup {
  const sums = Object.entries(connectedBalance(world, accountId)).map(([currency, sum]) => formatAmount(sum, currency));
  return layout(
    "Express Dashboard",
    html`<p>${accountId}</p>
      <p>Balance: <strong>${sums.join(", ") || "nothing yet"}</strong></p>`,
  );
}
