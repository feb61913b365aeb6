import { listRoute, retrieveRoute, route } from "../api/route.ts";
import { cancelOnRequest, cancelParams } from "./cancel.ts";
import { createAndConfirm, intentParams } from "./confirm.ts";

const path = "/v1/payment_intents";

export const paymentIntentRoutes = [
  retrieveRoute("payment_intent"),
  listRoute("payment_intent", ["customer"]),
  route({ method: "POST", path, params: intentParams, returns: "payment_intent", run: createAndConfirm }),
  route({
    method: "POST",
    path: `${path}/:id/cancel`,
    params: cancelParams,
    returns: "payment_intent",
    run: cancelOnRequest,
  }),
];
