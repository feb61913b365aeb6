import type { TokenHolder } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import type { Payments } from "../../payments/context.ts";
import { ensureCustomer } from "../../platform/customers/customer.ts";
import { customerRoute } from "../../platform/customers/paired-routes.ts";
import { assertReturnUrls } from "../../platform/http/return-urls.ts";
import { route, type Route } from "../../platform/http/route.ts";
import { readEntitlement } from "../subscriptions/entitlement.ts";
import { subscriber } from "../subscriptions/subscription.ts";
import { adoptSubscriptions } from "./adopt.ts";
import { cancelSubscription, changePrice, portalLink, refreshBilling, subscribe } from "./manage.ts";
import { openBillingSession } from "./sessions.ts";

export function billingRoutes(payments: Payments): Route[] {
  const { db, transact } = payments;
  const neverStored = { forReplay: () => null };

  const known = (externalId: string) => transact((tx) => ensureCustomer(tx, externalId));

  async function onSubscription(
    { params, holder }: { params: { id: string }; holder: TokenHolder | undefined },
    act: () => Promise<void>,
  ) {
    const { externalId } = await subscriber(db, params.id, holder);
    await act();
    return readEntitlement(payments, externalId);
  }

  return [
    ...customerRoute(
      [api.subscribe, api.buyerSubscribe],
      async ({ externalId, body, actor }) => ({
        url: await subscribe(payments, externalId, body, actor),
        entitlement: await readEntitlement(payments, externalId),
      }),
      neverStored,
    ),
    ...customerRoute([api.refreshEntitlement, api.buyerRefreshEntitlement], async ({ externalId }) => {
      await refreshBilling(payments, (await known(externalId)).id);
      return readEntitlement(payments, externalId);
    }),
    ...customerRoute(
      [api.createPortalLink, api.buyerCreatePortalLink],
      ({ externalId, body }) => portalLink(payments, externalId, body),
      neverStored,
    ),
    ...customerRoute(
      [api.saveCard, api.buyerSaveCard],
      async ({ externalId, body }) => {
        assertReturnUrls(payments.settings, body);
        return { url: await openBillingSession(payments, { customerId: (await known(externalId)).id, urls: body }) };
      },
      neverStored,
    ),

    ...[api.changeSubscription, api.buyerChangeSubscription].map((endpoint) =>
      route(endpoint, (call) => onSubscription(call, () => changePrice(payments, call.params.id, call.body))),
    ),
    ...[api.cancelSubscription, api.buyerCancelSubscription].map((endpoint) =>
      route(endpoint, (call) =>
        onSubscription(call, () =>
          cancelSubscription(payments, call.params.id, { ...call.body, actor: call.holder ? "buyer" : call.caller }),
        ),
      ),
    ),
    route(api.adoptSubscriptions, async ({ body }) => ({
      data: await adoptSubscriptions(payments, { dryRun: body.dry_run }),
    })),
  ];
}
