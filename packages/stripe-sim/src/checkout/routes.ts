import { z } from "zod";
import { listParams, page, pageOf, pageParams } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { noParams, retrieveRoute, route } from "../api/route.ts";
import { get } from "../world/world.ts";
import { createSession } from "./create.ts";
import { expireSession } from "./expire.ts";
import { sessionParams } from "./params.ts";

const path = "/v1/checkout/sessions";

export const checkoutRoutes = [
  route({ method: "POST", path, params: sessionParams, returns: "checkout.session", run: createSession }),
  retrieveRoute("checkout.session"),
  route({
    method: "GET",
    path,
    params: listParams
      .extend({
        customer: text(),
        payment_intent: text(),
        status: z.enum(["complete", "expired", "open"]),
        subscription: text(),
      })
      .partial(),
    returns: { listOf: "checkout.session" },
    run: (world, { customer, payment_intent, status, subscription, ...paging }) =>
      pageOf(world, "checkout.session", paging, {
        having: { payment_intent, subscription, customer },
        matches: (session) => !status || session.status === status,
      }),
  }),
  route({
    method: "POST",
    path: `${path}/:id/expire`,
    params: noParams,
    returns: "checkout.session",
    run: (world, _params, id) => expireSession(world, id),
  }),
  route({
    method: "GET",
    path: `${path}/:id/line_items`,
    params: pageParams,
    returns: null,
    run(world, paging, id) {
      const session = get(world, "checkout.session", id);
      return page(`${path}/${id}/line_items`, world.state.sessionDetails[session.id]?.lineItems ?? [], paging);
    },
  }),
];
