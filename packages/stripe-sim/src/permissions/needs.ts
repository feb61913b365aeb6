import { referencesIn } from "../api/expand.ts";
import { collectionPath } from "../api/paging.ts";
import type { Route } from "../api/route.ts";
import type { Kind } from "../world/state.ts";
import type { PermissionName } from "./names.ts";

/** The first pattern that matches a route's path names the permissions for reading it, and for anything else. */
const byPath: [path: RegExp, read: PermissionName[], write?: PermissionName[]][] = [
  [/^\/v2\/core\/account/, ["v2_account_storer_read", "v2_account_read"], ["v2_account_storer_write"]],
  [/\/account_links$/, [], ["account_link_write"]],
  [/\/login_links$/, [], ["edit_link_write"]],
  [/^\/v1\/account/, ["connected_account_read", "accounts_kyc_basic_read"], ["connected_account_write"]],
  [/^\/v1\/application_fees/, ["application_fee_read"], ["application_fee_write"]],
  [/^\/v1\/balance_settings/, ["balance_settings_read"]],
  [/^\/v1\/balance/, ["balance_read"]],
  [/^\/v1\/billing_portal/, [], ["customer_portal_write"]],
  [/^\/v1\/(charges|refunds|radar)/, ["charge_read"], ["charge_write"]],
  [/^\/v1\/checkout/, ["checkout_session_read"], ["checkout_session_write"]],
  [/\/payment_methods/, ["payment_method_read"], ["payment_method_write"]],
  [/^\/v1\/customers/, ["customer_read"], ["customer_write"]],
  [/^\/v1\/disputes/, ["dispute_read"]],
  [/^\/v1\/events/, ["event_read"]],
  [/^\/v1\/invoice/, ["invoice_read"]],
  [/^\/v1\/payment_intents/, ["payment_intent_read"], ["payment_intent_write"]],
  [/^\/v1\/payouts/, ["payout_read"], ["payout_write"]],
  [/^\/v1\/prices/, ["plan_read"]],
  [/^\/v1\/products/, ["product_read"]],
  [/^\/v1\/setup_intents/, ["setup_intent_read"]],
  [/^\/v1\/subscriptions/, ["subscription_read"], ["subscription_write"]],
  [/^\/v1\/tax_rates/, ["tax_rate_read"], ["tax_rate_write"]],
  [/^\/v1\/transfer/, ["transfer_read"], ["transfer_write"]],
  [/^\/v1\/webhook_endpoints/, ["webhook_read"], ["webhook_write"]],
];

function neededAt(method: string, path: string): PermissionName[] {
  const [, read = [], write = []] = byPath.find(([pattern]) => pattern.test(path)) ?? [];
  return method === "GET" ? read : write;
}

/** Only a balance transaction's `source` can be of several kinds, and it has a permission of its own. */
function neededToExpand(reference: Kind | Kind[]): PermissionName[] {
  return Array.isArray(reference) ? ["balance_transaction_source_read"] : neededAt("GET", collectionPath(reference));
}

/** A request needs its route's permissions, and those for reading whatever it expands. */
export function neededBy({ method, path, returns = null }: Route, expand: unknown): PermissionName[] {
  const paths = [expand].flat().filter((entry) => typeof entry === "string");
  return [...neededAt(method, path), ...referencesIn(returns, paths).flatMap(neededToExpand)];
}
