import { z } from "zod";
import { text, url } from "../api/params.ts";
import { route } from "../api/route.ts";
import { liveCustomer } from "../customers/delete.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { insert } from "../world/world.ts";

export const portalRoutes = [
  route({
    method: "POST",
    path: "/v1/billing_portal/sessions",
    params: z.strictObject({ customer: text(), return_url: url.optional() }),
    returns: "billing_portal.session",
    run(world, params) {
      const customer = liveCustomer(world, params.customer, "customer");
      const id = newId(world, "bps");
      const session = insert(world, "billing_portal.session", {
        id,
        object: "billing_portal.session",
        configuration: "bpc_default",
        created: world.now,
        customer: customer.id,
        customer_account: null,
        flow: null,
        livemode: world.livemode,
        locale: null,
        on_behalf_of: null,
        return_url: params.return_url ?? null,
        url: `${world.origin}/p/session/${id}`,
      });
      emit(world, "billing_portal.session.created", session);
      return session;
    },
  }),
];
