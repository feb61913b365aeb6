import { sellers } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { linked, refreshAccount } from "../../marketplace/accounts/account.ts";
import { recordBankPayout } from "../../marketplace/accounts/bank-payouts.ts";
import { findPayout, payoutEventTypes } from "../../stripe/payouts.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import type { EventHandler } from "../inbox/handler.ts";

/** Events from a Connect endpoint. Without one, the polling job finds the same things later. */
export function connectEventHandlers(runtime: Runtime): EventHandler[] {
  const { db } = runtime;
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
        return seller ? (event) => refreshAccount(runtime, seller, event.commit) : null;
      },
    },
    {
      objectType: "payout",
      connected: true,
      eventTypes: payoutEventTypes,
      async recognize(id, accountId) {
        const seller = await ownerOf(accountId);
        const payout = seller && (await findPayout(runtime, id, seller.stripeAccountId));
        return payout ? (event) => event.commit((tx) => recordBankPayout(tx, seller, payout)) : null;
      },
    },
  ];
}
