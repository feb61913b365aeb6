import * as api from "@moneyspine/contract/api";
import { sellerBankPayouts } from "@moneyspine/db";
import { and, desc, eq } from "drizzle-orm";
import { byId, earlierThanRow, toPage } from "../../platform/database/paging.ts";
import { passRefusalOn } from "../../platform/failures.ts";
import { assertReturnUrls } from "../../platform/http/return-urls.ts";
import { route, type Route } from "../../platform/http/route.ts";
import { createDashboardLink, createOnboardingLink } from "../../stripe/accounts.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { sellerAt } from "../sellers/seller.ts";
import { accountView, linked, refreshAccount } from "./account.ts";
import { bankPayoutView, refreshBankPayouts } from "./bank-payouts.ts";
import { createAccount } from "./create.ts";

export function accountRoutes(runtime: Runtime): Route[] {
  const { db, settings } = runtime;
  const linkedAt = async (params: { external_id: string }) => linked(await sellerAt(db, params));
  const neverStored = { forReplay: () => null };

  return [
    route(api.createPayoutAccount, async ({ params, body }) =>
      accountView(runtime, await createAccount(runtime, (await sellerAt(db, params)).id, body)),
    ),
    route(api.refreshPayoutAccount, async ({ params }) => {
      const seller = await linkedAt(params);
      const account = await refreshAccount(runtime, seller);
      if (account.disabledReason !== "access_revoked") await refreshBankPayouts(runtime, seller);
      return accountView(runtime, account);
    }),

    route(
      api.createOnboardingLink,
      async ({ params, body }) => {
        assertReturnUrls(settings, body);
        const seller = await linkedAt(params);
        // Onboarding is about to go on, and this starts the polling over.
        await refreshAccount(runtime, seller);
        return { url: await createOnboardingLink(runtime, seller.stripeAccountId, body).catch(passRefusalOn) };
      },
      neverStored,
    ),
    route(
      api.createDashboardLink,
      async ({ params }) => {
        const account = (await linkedAt(params)).stripeAccountId;
        return { url: await createDashboardLink(runtime, account).catch(passRefusalOn) };
      },
      neverStored,
    ),

    route(api.listBankPayouts, async ({ params, query }) => {
      const { id, sellerId, createdAt } = sellerBankPayouts;
      const rows = await db
        .select()
        .from(sellerBankPayouts)
        .where(and(eq(sellerId, (await sellerAt(db, params)).id), earlierThanRow(createdAt, id, query.cursor)))
        .orderBy(desc(createdAt), desc(id))
        .limit(query.limit + 1);
      return toPage(rows.map(bankPayoutView), query.limit, byId);
    }),
  ];
}
