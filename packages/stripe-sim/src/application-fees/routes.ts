import { listParams, pageOf, pageParams } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { retrieveRoute, route } from "../api/route.ts";
import { find } from "../world/world.ts";
import { createFeeRefund, feeRefundParams, listFeeRefunds } from "./refund.ts";

export const applicationFeeRoutes = [
  retrieveRoute("application_fee"),
  route({
    method: "GET",
    path: "/v1/application_fees",
    params: listParams.extend({ charge: text().optional() }),
    returns: { listOf: "application_fee" },
    run: (world, { charge, ...paging }) =>
      pageOf(world, "application_fee", paging, {
        having: charge && find(world, "charge", charge) ? { originating_transaction: charge } : { charge },
      }),
  }),
  route({
    method: "GET",
    path: "/v1/application_fees/:id/refunds",
    params: pageParams,
    returns: { listOf: "fee_refund" },
    run: listFeeRefunds,
  }),
  route({
    method: "POST",
    path: "/v1/application_fees/:id/refunds",
    params: feeRefundParams,
    returns: "fee_refund",
    run: createFeeRefund,
  }),
];
