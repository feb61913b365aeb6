import { hasFields, listParams, pageOf } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { retrieveRoute, route } from "../api/route.ts";

export const chargeRoutes = [
  retrieveRoute("charge"),
  route({
    method: "GET",
    path: "/v1/charges",
    params: listParams.extend({ customer: text(), payment_intent: text(), transfer_group: text() }).partial(),
    returns: { listOf: "charge" },
    run: (world, { customer, payment_intent, transfer_group, ...paging }) =>
      pageOf(world, "charge", paging, (charge) => hasFields(charge, { customer, payment_intent, transfer_group })),
  }),
];
