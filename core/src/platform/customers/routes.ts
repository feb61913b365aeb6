import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import type { BuyerTokens } from "../auth/buyer-tokens.ts";
import { atomicRoute, route, type Route } from "../http/route.ts";
import type { Store } from "../store.ts";
import { findCustomer, saveCustomer, type Customer } from "./customer.ts";

const view = (customer: Customer) => ({
  id: customer.id,
  external_id: customer.externalId,
  email: customer.email,
  locale: customer.locale,
  stripe_customer_id: customer.stripeCustomerId,
  created_at: customer.createdAt,
});

export function customerRoutes({ db }: Store, tokens: BuyerTokens): Route[] {
  return [
    atomicRoute(api.saveCustomer, async (tx, { params, body }) => {
      const details = { email: body.email, locale: body.locale, stripeCustomerId: body.stripe_customer_id };
      return view(await saveCustomer(tx, params.external_id, details));
    }),
    route(api.getCustomer, async ({ params }) => {
      const customer = await findCustomer(db, params.external_id);
      if (!customer) throw new Refusal("not_found", "There is no such customer.");
      return view(customer);
    }),
    route(
      api.createCustomerToken,
      ({ params, body }) => tokens.mint({ type: "customer", externalId: params.external_id }, body.expires_in_seconds),
      { forReplay: () => null },
    ),
  ];
}
