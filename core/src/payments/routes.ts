import * as api from "@moneyspine/contract/api";
import { showOrder } from "../orders/details.ts";
import { route, type Route } from "../platform/http/route.ts";
import { cancelOrder } from "./attempts/close.ts";
import { openPayment } from "./attempts/open.ts";
import { refreshOrder } from "./attempts/sync.ts";
import type { Payments } from "./context.ts";
export const paymentRoutes = (payments: Payments): Route[] => [
  route(api.payOrder, async ({ params, body }) => {
    await openPayment(payments, params.id, body);
    return showOrder(payments, params.id);
  }),
  route(api.refreshOrder, async ({ params }) => {
    await refreshOrder(payments, params.id);
    return showOrder(payments, params.id);
  }),
  route(api.cancelOrder, async ({ params, caller }) => {
    await cancelOrder(payments, params.id, caller);
    return showOrder(payments, params.id);
  }),
];
