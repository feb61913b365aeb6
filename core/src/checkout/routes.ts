import type { TokenHolder } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { checkouts, customers } from "@moneyspine/db";
import { and, eq, gt } from "drizzle-orm";
import { confirmCheckout, openCheckout, readCheckout, setCheckoutCode, type Checkout } from "../orders/checkout.ts";
import { buyerView, serviceView } from "../orders/details.ts";
import type { Payments } from "../payments/context.ts";
import { assertBrowserMayUse } from "../payments/providers/manual/provider.ts";
import { customerOf } from "../platform/auth/buyer-tokens.ts";
import { atomicCustomerRoute } from "../platform/customers/paired-routes.ts";
import { atomicRoute, route, type Route } from "../platform/http/route.ts";

const sharedView = ({ id, state, orderId, expiresAt, createdAt }: Checkout) => ({
  id,
  state,
  order_id: orderId,
  expires_at: expiresAt,
  created_at: createdAt,
});

const forService = (checkout: Checkout) => ({
  ...sharedView(checkout),
  customer: checkout.customer.externalId,
  quote: api.Quote.parse(checkout.quote),
});

// Parsing drops what the buyer's schema does not name: the seller's and the platform's shares.
const forBuyer = (checkout: Checkout) => ({ ...sharedView(checkout), quote: api.BuyerQuote.parse(checkout.quote) });

const heldBy = (holder: TokenHolder) => eq(customers.externalId, customerOf(holder));

export function checkoutRoutes(payments: Payments): Route[] {
  const { db, clock } = payments;
  return [
    atomicRoute(api.openCheckout, async (tx, { body: { customer, ...selection } }) =>
      forService(await openCheckout(payments, tx, customer, selection, { fromBrowser: false })),
    ),
    route(api.getCheckout, async ({ params }) => forService(await readCheckout(db, eq(checkouts.id, params.id)))),
    atomicRoute(api.confirmCheckout, async (tx, { params }) =>
      serviceView(payments, tx, await confirmCheckout(payments, tx, eq(checkouts.id, params.id))),
    ),
    atomicRoute(api.buyerOpenCheckout, async (tx, { body, holder }) => {
      assertBrowserMayUse(payments.settings, body.provider);
      return forBuyer(await openCheckout(payments, tx, customerOf(holder), body, { fromBrowser: true }));
    }),
    route(api.buyerGetCheckout, async ({ holder }) =>
      forBuyer(
        await readCheckout(db, and(heldBy(holder), eq(checkouts.state, "open"), gt(checkouts.expiresAt, clock.now()))),
      ),
    ),
    ...atomicCustomerRoute([api.setCheckoutCode, api.buyerSetCheckoutCode], async (tx, customer, { body }) =>
      forBuyer(await setCheckoutCode(payments, tx, customer, body.code)),
    ),
    atomicRoute(api.buyerConfirmCheckout, async (tx, { body, holder }) =>
      buyerView(
        payments,
        tx,
        await confirmCheckout(payments, tx, and(heldBy(holder), eq(checkouts.id, body.checkout_id))),
      ),
    ),
  ];
}
