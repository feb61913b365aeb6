import { z } from "zod";
import { email, metadata, text } from "../api/params.ts";
import { retrieveRoute, route } from "../api/route.ts";
import { createCustomer } from "./create.ts";

export const customerRoutes = [
  retrieveRoute("customer"),
  route({
    method: "POST",
    path: "/v1/customers",
    params: z
      .strictObject({
        description: text(),
        email,
        metadata,
        name: text(256),
        phone: text(20),
        preferred_locales: z.array(text()),
      })
      .partial(),
    returns: "customer",
    run: createCustomer,
  }),
];
