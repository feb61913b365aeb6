import type { TokenHolder } from "@moneyspine/contract";
import { partyParams, type Endpoint } from "@moneyspine/contract/api";
import * as api from "@moneyspine/contract/api";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { customerOf } from "../../platform/auth/buyer-tokens.ts";
import { ensureCustomer, type Customer } from "../../platform/customers/customer.ts";
import { route, type Call, type Route } from "../../platform/http/route.ts";
import { readEntitlement } from "../subscriptions/entitlement.ts";
import { subscriber } from "../subscriptions/subscription.ts";
import { adoptSubscriptions } from "./adopt.ts";
import { cancelSubscription, changePrice, portalLink, refreshBilling, subscribe } from "./manage.ts";
import { openBillingSession } from "./sessions.ts";

export function billingRoutes(payments: Payments): Route[] {
  const { db, transact } = payments;
  const neverStored = { forReplay: () => null };

  /** The same handler for a service, which names the customer in the path, and for that customer's browser. */
  function forCustomer<Service extends Endpoint & { params: typeof partyParams }>(
    endpoints: [Service, Endpoint & Pick<Service, "response">],
    handle: (customer: Customer, body: Call<Service>["body"]) => Promise<z.output<Service["response"]>>,
  ): Route[] {
    return endpoints.map((endpoint) =>
      route<Endpoint>(
        endpoint,
        async ({ params, holder, body }) => {
          const externalId = holder ? customerOf(holder) : partyParams.parse(params).external_id;
          return handle(await transact((tx) => ensureCustomer(tx, externalId)), body as Call<Service>["body"]);
        },
        neverStored,
      ),
    );
  }

  async function onSubscription(
    { params, holder }: { params: { id: string }; holder: TokenHolder | undefined },
    act: () => Promise<void>,
  ) {
    const { externalId } = await subscriber(db, params.id, holder);
    await act();
    return readEntitlement(payments, externalId);
  }

  return [
    ...forCustomer([api.subscribe, api.buyerSubscribe], async (customer, body) => ({
      url: await subscribe(payments, customer, body),
      entitlement: await readEntitlement(payments, customer.externalId),
    })),
    ...forCustomer([api.refreshEntitlement, api.buyerRefreshEntitlement], async (customer) => {
      await refreshBilling(payments, customer.id);
      return readEntitlement(payments, customer.externalId);
    }),
    ...forCustomer([api.createPortalLink, api.buyerCreatePortalLink], (customer, body) =>
      portalLink(payments, customer, body),
    ),
    ...forCustomer([api.saveCard, api.buyerSaveCard], async (customer, body) => ({
      url: await openBillingSession(payments, customer, body),
    })),

    ...[api.changeSubscription, api.buyerChangeSubscription].map((endpoint) =>
      route(endpoint, (call) => onSubscription(call, () => changePrice(payments, call.params.id, call.body.price))),
    ),
    ...[api.cancelSubscription, api.buyerCancelSubscription].map((endpoint) =>
      route(endpoint, (call) =>
        onSubscription(call, () => cancelSubscription(payments, call.params.id, call.body.when)),
      ),
    ),
    route(api.adoptSubscriptions, async ({ body }) => ({
      data: await adoptSubscriptions(payments, { dryRun: body.dry_run }),
    })),
  ];
}
