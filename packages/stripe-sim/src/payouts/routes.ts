import { z } from "zod";
import { listParams, pageOf } from "../api/paging.ts";
import { retrieveRoute, route } from "../api/route.ts";

export const payoutRoutes = [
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
