import { isDeepStrictEqual } from "node:util";
import * as api from "@moneyspine/contract/api";
import { sellers } from "@moneyspine/db";
import { percentToPpm } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import type { BuyerTokens } from "../../platform/auth/buyer-tokens.ts";
import { listPage } from "../../platform/database/list.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { asWritten } from "../../platform/json.ts";
import { withCheckedVatId } from "../../platform/vat-id.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { accountView, findAccount } from "../accounts/account.ts";
import { accountToAdopt, adoptAccount } from "../accounts/create.ts";
import { sellerBalances } from "../earnings/balances.ts";
import { sellerState } from "../search.ts";
import { claimImportedSeller } from "./imported.ts";
import { nextPayoutAt } from "./schedule.ts";
import { findSeller, pausePayouts, readSeller, saveSeller, sellerAt, sellerView, tokenSeller } from "./seller.ts";

export function sellerRoutes(runtime: Runtime, tokens: BuyerTokens): Route[] {
  const { db, clock, transact } = runtime;
  return [
    route(api.saveSeller, async ({ params, body, caller }) => {
      const adopted =
        body.stripe_account_id === undefined ? undefined : await accountToAdopt(runtime, body.stripe_account_id);
      const shippingPercent = body.shipping_commission_percent;
      const terms = {
        commissionPpm: percentToPpm(body.commission_percent),
        shippingCommissionPpm: shippingPercent === undefined ? undefined : percentToPpm(shippingPercent),
        legalDetails: body.legal_details && (await withCheckedVatId(body.legal_details, "legal_details")),
        commissionTax: body.commission_tax,
        name: body.name,
        email: body.email,
        payoutSchedule: body.payout_schedule,
        fixedFees: body.fixed_fees && asWritten(body.fixed_fees),
        holdDays: body.hold_days,
        releaseOnCall: body.release_on_call,
        payoutMinimums: body.payout_minimums && asWritten(body.payout_minimums),
      };
      return transact(async (tx) => {
        if (adopted) await claimImportedSeller(tx, params.external_id, adopted.id);
        const schedule = body.payout_schedule;
        const before = await findSeller(tx, params.external_id);
        // Saving the same schedule again must not move a day that has come.
        const isNewSchedule = schedule !== undefined && !isDeepStrictEqual(schedule, before?.payoutSchedule);
        const next = isNewSchedule && { nextPayoutAt: await nextPayoutAt(runtime.settings, tx, schedule) };
        // A retry belongs to a run under the old schedule, and would pay them on a day that the new one does not.
        const retry = isNewSchedule && schedule !== null && { payoutRetryAt: null, payoutFailingSince: null };
        const { id } = await saveSeller(tx, params.external_id, { ...terms, ...next, ...retry }, caller);
        if (adopted) await adoptAccount(runtime, tx, id, adopted);
        return sellerView(await readSeller(tx, id));
      });
    }),
    route(api.getSeller, async ({ params }) => {
      const seller = await sellerAt(db, params);
      const account = await findAccount(db, seller.id);
      return {
        ...sellerView(seller),
        payout_account: account ? accountView(runtime, account) : null,
        balances: await sellerBalances(db, seller.id, clock.now()),
      };
    }),
    route(
      api.createSellerToken,
      async ({ params, body }) =>
        tokens.mint({ type: "seller", externalId: (await sellerAt(db, params)).externalId }, body.expires_in_seconds),
      { forReplay: () => null },
    ),
    route(api.sellerGetBalance, async (call) => {
      const seller = await tokenSeller(db, call);
      const { external_id, name, payout_schedule, next_payout_at } = sellerView(seller);
      return {
        external_id,
        name,
        payout_schedule,
        next_payout_at,
        balances: await sellerBalances(db, seller.id, clock.now()),
      };
    }),
    route(api.listSellers, ({ query }) =>
      listPage(runtime, query, {
        id: sellers.id,
        time: sellers.createdAt,
        filters: [query.state && eq(sellerState, query.state)],
        read: async (where) => (await db.select().from(sellers).where(where)).map(sellerView),
      }),
    ),
    atomicRoute(api.pausePayouts, async (tx, { params, body, caller }) =>
      sellerView(await pausePayouts(tx, await sellerAt(tx, params), { ...body, actor: caller })),
    ),
  ];
}
