import { listRoute, retrieveRoute, route } from "../api/route.ts";
import { createRefund, refundParams } from "./create.ts";

export const refundRoutes = [
  route({ method: "POST", path: "/v1/refunds", params: refundParams, returns: "refund", run: createRefund }),
  retrieveRoute("refund"),
  listRoute("refund", ["charge", "payment_intent"]),
];
