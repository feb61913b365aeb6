import { z } from "zod";
import { email, metadata, text } from "../api/params.ts";
import { retrieveRoute, route } from "../api/route.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { insert } from "../world/world.ts";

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
    run(world, params) {
      const customer = insert(world, "customer", {
        id: newId(world, "cus"),
        object: "customer",
        address: null,
        balance: 0,
        created: world.now,
        currency: null,
        default_source: null,
        delinquent: false,
        description: params.description ?? null,
        email: params.email ?? null,
        invoice_settings: { custom_fields: null, default_payment_method: null, footer: null, rendering_options: null },
        livemode: world.livemode,
        metadata: params.metadata ?? {},
        name: params.name ?? null,
        phone: params.phone ?? null,
        preferred_locales: params.preferred_locales ?? [],
        shipping: null,
        tax_exempt: "none",
      });
      emit(world, "customer.created", customer);
      return customer;
    },
  }),
];
