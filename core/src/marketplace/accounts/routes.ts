import * as api from "@moneyspine/contract/api";
import type { Payments } from "../../payments/context.ts";
import { passRefusalOn } from "../../platform/failures.ts";
import { assertReturnUrls } from "../../platform/http/return-urls.ts";
import { route, type Route } from "../../platform/http/route.ts";
import { createDashboardLink, createOnboardingLink } from "../../stripe/accounts.ts";
import { readSeller, sellerAt, sellerView, tokenSeller } from "../sellers/seller.ts";
import { cancelMisdirectedOrders } from "../tickets/misdirected.ts";
import { accountView, findAccount, linked, refreshAccount } from "./account.ts";
import { listBankPayouts, refreshBankPayouts } from "./bank-payouts.ts";
import { createAccount } from "./create.ts";
import { replaceAccount } from "./replace.ts";

export function accountRoutes(payments: Payments): Route[] {
  const { db, settings } = payments;
  const linkedAt = async (params: { external_id: string }) => linked(await sellerAt(db, params));
  const neverStored = { forReplay: () => null };

  return [
    route(api.createPayoutAccount, async ({ params, body }) => {
      const { id, email, stripeAccountId } = await sellerAt(db, params);
      // The import links an account without reading it.
      if (stripeAccountId && !(await findAccount(db, id))) await refreshAccount(payments, { id, stripeAccountId });
      return accountView(
        payments,
        await createAccount(payments, id, { ...body, email: body.email ?? email ?? undefined }),
      );
    }),
    route(api.replacePayoutAccount, async ({ params, body, caller }) => {
      const { id } = await sellerAt(db, params);
      await replaceAccount(payments, id, body.stripe_account_id, { actor: caller, reason: body.reason });
      await cancelMisdirectedOrders(payments);
      return sellerView(await readSeller(db, id));
    }),
    route(api.refreshPayoutAccount, async ({ params }) => {
      const seller = await linkedAt(params);
      const account = await refreshAccount(payments, seller);
      if (account.disabledReason !== "access_revoked") await refreshBankPayouts(payments, seller);
      return accountView(payments, account);
    }),

    route(
      api.createOnboardingLink,
      async ({ params, body }) => {
        assertReturnUrls(settings, body);
        const seller = await linkedAt(params);
        // Onboarding is about to go on, and this starts the polling over.
        await refreshAccount(payments, seller);
        return { url: await createOnboardingLink(payments, seller.stripeAccountId, body).catch(passRefusalOn) };
      },
      neverStored,
    ),
    route(
      api.createDashboardLink,
      async ({ params }) => {
        const account = (await linkedAt(params)).stripeAccountId;
        return { url: await createDashboardLink(payments, account).catch(passRefusalOn) };
      },
      neverStored,
    ),

    route(api.listBankPayouts, async ({ params, query }) =>
      listBankPayouts(payments, await sellerAt(db, params), query),
    ),
    route(api.sellerListBankPayouts, async (call) =>
      listBankPayouts(payments, await tokenSeller(db, call), call.query),
    ),
  ];
}
