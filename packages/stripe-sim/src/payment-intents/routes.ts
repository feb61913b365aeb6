import { hasFields, listParams, pageOf } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { retrieveRoute, route } from "../api/route.ts";

export const paymentIntentRoutes = [
  retrieveRoute("payment_intent"),
  route({
    method: "GET",
    path: "/v1/payment_intents",
    params: listParams.extend({ customer: text() }).partial(),
    returns: { listOf: "payment_intent" },
    run: (world, { customer, ...paging }) =>
      pageOf(world, "payment_intent", paging, (intent) => hasFields(intent, { customer })),
  }),
];
