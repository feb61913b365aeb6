import { z } from "zod";
import { listParams, pageOf } from "../api/paging.ts";
import { noParams, retrieveRoute, route } from "../api/route.ts";
import { createPayout, payoutParams } from "./manual.ts";
import { balanceSettings } from "./schedule.ts";

export const payoutRoutes = [
  route({ method: "GET", path: "/v1/balance_settings", params: noParams, returns: null, run: balanceSettings }),
  route({ method: "POST", path: "/v1/payouts", params: payoutParams, returns: "payout", run: createPayout }),
  retrieveRoute("payout"),
  route({
    method: "GET",
    path: "/v1/payouts",
    params: listParams.extend({ status: z.enum(["canceled", "failed", "paid", "pending"]) }).partial(),
    returns: { listOf: "payout" },
    run: (world, { status, ...paging }) =>
      pageOf(world, "payout", paging, { matches: (payout) => !status || payout.status === status }),
  }),
];
