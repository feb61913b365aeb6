import * as api from "@moneyspine/contract/api";
import { customers } from "@moneyspine/db";
import { isNotNull, isNull } from "drizzle-orm";
import type { BuyerTokens } from "../auth/buyer-tokens.ts";
import { listPage } from "../database/list.ts";
import { atomicRoute, route, type Route } from "../http/route.ts";
import type { ConfiguredStore } from "../store.ts";
import { withCheckedVatId } from "../vat-id.ts";
import { customerAt, saveCustomer, type Customer } from "./customer.ts";

export const customerView = (customer: Customer) => ({
  id: customer.id,
  external_id: customer.externalId,
  email: customer.email,
  locale: customer.locale,
  billing_details: customer.billingDetails,
  stripe_customer_id: customer.stripeCustomerId,
  created_at: customer.createdAt,
});

export function customerRoutes(store: ConfiguredStore, tokens: BuyerTokens): Route[] {
  const { db } = store;
  return [
    atomicRoute(api.saveCustomer, async (tx, { params, body }) => {
      const billingDetails = body.billing_details && (await withCheckedVatId(body.billing_details, "billing_details"));
      const details = {
        email: body.email,
        locale: body.locale,
        billingDetails,
        stripeCustomerId: body.stripe_customer_id,
      };
      return customerView(await saveCustomer(tx, params.external_id, details));
    }),
    route(api.listCustomers, ({ query }) =>
      listPage(store, query, {
        id: customers.id,
        time: customers.createdAt,
        filters: [query.state && (query.state === "erased" ? isNotNull : isNull)(customers.erasedAt)],
        read: async (where) => (await db.select().from(customers).where(where)).map(customerView),
      }),
    ),
    route(api.getCustomer, async ({ params }) => customerView(await customerAt(db, params))),
    route(
      api.createCustomerToken,
      ({ params, body }) => tokens.mint({ type: "customer", externalId: params.external_id }, body.expires_in_seconds),
      { forReplay: () => null },
    ),
  ];
}
