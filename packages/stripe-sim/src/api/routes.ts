import { v2AccountRoutes } from "../accounts-v2/routes.ts";
import { accountRoutes } from "../accounts/routes.ts";
import { actingAs } from "../accounts/standing.ts";
import { applicationFeeRoutes } from "../application-fees/routes.ts";
import { balanceRoutes } from "../balance/routes.ts";
import { chargeRoutes } from "../charges/routes.ts";
import { checkoutRoutes } from "../checkout/routes.ts";
import { customerRoutes } from "../customers/routes.ts";
import { disputeRoutes } from "../disputes/routes.ts";
import { eventRoutes } from "../events/routes.ts";
import { fraudWarningRoutes } from "../fraud-warnings/routes.ts";
import { invoicePaymentRoutes } from "../invoice-payments/routes.ts";
import { invoiceRoutes } from "../invoices/routes.ts";
import { paymentIntentRoutes } from "../payment-intents/routes.ts";
import { paymentMethodRoutes } from "../payment-methods/routes.ts";
import { payoutRoutes } from "../payouts/routes.ts";
import { portalRoutes } from "../portal/routes.ts";
import { priceRoutes } from "../prices/routes.ts";
import { refundRoutes } from "../refunds/routes.ts";
import { setupIntentRoutes } from "../setup-intents/routes.ts";
import { subscriptionRoutes } from "../subscriptions/routes.ts";
import { taxRateRoutes } from "../tax-rates/routes.ts";
import { transferRoutes } from "../transfers/routes.ts";
import { webhookEndpointRoutes } from "../webhooks/routes.ts";
import type { World } from "../world/world.ts";
import { ApiError, invalid } from "./errors.ts";
import type { Route } from "./route.ts";

export const routes = [
  ...accountRoutes,
  ...applicationFeeRoutes,
  ...balanceRoutes,
  ...chargeRoutes,
  ...checkoutRoutes,
  ...customerRoutes,
  ...disputeRoutes,
  ...eventRoutes,
  ...fraudWarningRoutes,
  ...invoicePaymentRoutes,
  ...invoiceRoutes,
  ...paymentIntentRoutes,
  ...paymentMethodRoutes,
  ...payoutRoutes,
  ...portalRoutes,
  ...priceRoutes,
  ...refundRoutes,
  ...setupIntentRoutes,
  ...subscriptionRoutes,
  ...taxRateRoutes,
  ...transferRoutes,
  ...v2AccountRoutes,
  ...webhookEndpointRoutes,
];

const patterns = routes.map((route) => ({ route, pattern: new RegExp(`^${route.path.replace(":id", "([^/]+)")}$`) }));

const openToConnected = [
  /^GET \/v1\/(account|accounts\/.+|balance)$/,
  /^GET \/v1\/(balance_transactions|charges|disputes|events|payment_intents|payouts|refunds)(\/.+)?$/,
  /^POST \/v1\/(payment_intents|refunds)$/,
];

/** The world in which a request runs, given its `Stripe-Account` header. */
export function scope(world: World, method: string, path: string, account: string | undefined): World {
  const scoped = actingAs(world, account);
  if (!scoped.account || openToConnected.some((pattern) => pattern.test(`${method} ${path}`))) return scoped;
  throw invalid(`The simulator does not model ${method} ${path} for a connected account.`);
}

export function findRoute(method: string, path: string): { route: Route; id: string } | undefined {
  for (const { route, pattern } of patterns) {
    const match = route.method === method && pattern.exec(path);
    if (match) return { route, id: match[1] ?? "" };
  }
  return undefined;
}

/** Finds a request's route and validates its parameters. Nothing changes until the result is called. */
export function prepare(method: string, path: string, params: Record<string, unknown>): (world: World) => object {
  const found = findRoute(method, path);
  if (found) return found.route.prepare(params, found.id);
  throw new ApiError(404, `Unrecognized request URL (${method}: ${path}).`);
}
