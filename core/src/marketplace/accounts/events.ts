import { sellers } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import type { EventHandler } from "../../payments/inbox/handler.ts";
import { payoutEventTypes } from "../../payments/reconciliation/payouts.ts";
import type { Runtime } from "../../platform/runtime.ts";
import { findAtStripe } from "../../platform/stripe/client.ts";
import { linked, refreshAccount } from "./account.ts";
import { recordBankPayout } from "./bank-payouts.ts";

/** Events from a Connect endpoint. Without one, the polling job finds the same things later. */
export function connectEventHandlers(runtime: Runtime): EventHandler[] {
  const { db, stripe } = runtime;
  async function ownerOf(accountId: string | null) {
    const [seller] = await db
      .select()
      .from(sellers)
      .where(eq(sellers.stripeAccountId, accountId ?? ""));
    return seller && linked(seller);
  }

  return [
    {
      objectType: "account",
      connected: true,
      eventTypes: ["account.updated"],
      async recognize(_id, accountId) {
        const seller = await ownerOf(accountId);
        return seller ? (cause) => refreshAccount(runtime, seller, cause.commit) : null;
      },
    },
    {
      objectType: "payout",
      connected: true,
      eventTypes: payoutEventTypes,
      async recognize(id, accountId) {
        const seller = await ownerOf(accountId);
        const payout =
          seller && (await findAtStripe(stripe.v1.payouts.retrieve(id, {}, { stripeAccount: seller.stripeAccountId })));
        return payout ? (cause) => cause.commit((tx) => recordBankPayout(tx, seller, payout)) : null;
      },
    },
  ];
}
