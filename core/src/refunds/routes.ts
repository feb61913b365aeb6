import * as api from "@moneyspine/contract/api";
import { showOrder } from "../orders/details.ts";
import { readOrder } from "../orders/order.ts";
import { readPayment } from "../orders/payment.ts";
import type { Payments } from "../payments/context.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import { atomicRoute, route, type Route } from "../platform/http/route.ts";
import { completeRefund } from "./complete.ts";
import { prepareRefund } from "./prepare.ts";
import { readRefund, type Refund } from "./refund.ts";
import { requestRefund } from "./request.ts";
import { bookedAllocations } from "./reverse.ts";
import { reportFulfilment } from "./undelivered.ts";
import { listRefunds, planView, refundViews } from "./view.ts";

export function refundRoutes(payments: Payments): Route[] {
  const { db, newId } = payments;
  const show = async (on: Queries, refund: Refund) => one(await refundViews(on, [refund]));

  return [
    route(api.refundOrder, async ({ params, body, caller, idempotencyKey = newId("once") }) =>
      show(
        db,
        await requestRefund(payments, params.id, {
          ...body,
          key: `service:${idempotencyKey}`,
          origin: "request",
          actor: caller,
        }),
      ),
    ),
    route(api.refundPayment, async ({ params, body, caller, idempotencyKey = newId("once") }) => {
      const { id: paymentId, orderId } = await readPayment(db, params.id);
      return show(
        db,
        await requestRefund(payments, orderId, {
          ...body,
          paymentId,
          key: `${paymentId}:${idempotencyKey}`,
          origin: "request",
          actor: caller,
        }),
      );
    }),
    route(api.previewRefund, async ({ params, body }) => {
      const { plan, provider, currency } = await prepareRefund(payments, db, await readOrder(db, params.id), body);
      const reversal = { ...plan, cause: "refund", restock: body.restock } as const;
      const allocations = await bookedAllocations(payments.kinds, db, params.id, reversal);
      return planView({ ...plan, provider, currency }, allocations);
    }),
    atomicRoute(api.completeRefund, async (tx, { params, body, caller }) =>
      show(tx, await completeRefund(payments, tx, params.id, { ...body, actor: caller })),
    ),
    route(api.reportFulfilment, async ({ params, body, caller }) => {
      await reportFulfilment(payments, params.id, { ...body, actor: caller });
      return showOrder(payments, params.id);
    }),
    route(api.getRefund, async ({ params }) => show(db, await readRefund(db, params.id))),
    route(api.listRefunds, ({ query }) => listRefunds(payments, query)),
  ];
}
