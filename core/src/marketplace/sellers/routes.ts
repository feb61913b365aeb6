import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { percentToPpm, ppmToPercent } from "@moneyspine/money";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { findSeller, saveSeller, type Seller } from "./seller.ts";

const view = (seller: Seller) => ({
  id: seller.id,
  external_id: seller.externalId,
  commission_percent: ppmToPercent(seller.commissionPpm),
  stripe_account_id: seller.stripeAccountId,
  created_at: seller.createdAt,
});

export function sellerRoutes({ db }: Store): Route[] {
  return [
    atomicRoute(api.saveSeller, async (tx, { params, body, caller }) => {
      const terms = { commissionPpm: percentToPpm(body.commission_percent), stripeAccountId: body.stripe_account_id };
      return view(await saveSeller(tx, params.external_id, terms, caller));
    }),
    route(api.getSeller, async ({ params }) => {
      const seller = await findSeller(db, params.external_id);
      if (!seller) throw new Refusal("not_found", "There is no such seller.");
      return view(seller);
    }),
  ];
}
