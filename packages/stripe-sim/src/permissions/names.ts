import { z } from "zod";

/** Each permission that some request needs, with the name of its row in the Dashboard. */
export const dashboardNames = {
  account_link_write: "Account Links",
  accounts_kyc_basic_read: "Basic Business Contact Information",
  application_fee_read: "Application Fees",
  application_fee_write: "Application Fees",
  balance_read: "Balance",
  balance_settings_read: "Balance Settings",
  balance_transaction_source_read: "Balance Transaction Sources",
  charge_read: "Charges and Refunds",
  charge_write: "Charges and Refunds",
  checkout_session_read: "Checkout Sessions",
  checkout_session_write: "Checkout Sessions",
  connected_account_read: "Accounts",
  connected_account_write: "Accounts",
  customer_portal_write: "Customer Portal",
  customer_read: "Customers",
  customer_write: "Customers",
  dispute_read: "Payment Disputes",
  edit_link_write: "Login Links",
  event_read: "Events",
  invoice_read: "Invoices",
  payment_intent_read: "Payment Intents",
  payment_intent_write: "Payment Intents",
  payment_method_read: "Payment Methods",
  payment_method_write: "Payment Methods",
  payout_read: "Payouts",
  payout_write: "Payouts",
  plan_read: "Prices",
  product_read: "Products",
  setup_intent_read: "Setup Intents",
  subscription_read: "Subscriptions",
  subscription_write: "Subscriptions",
  tax_rate_read: "Tax Rates",
  tax_rate_write: "Tax Rates",
  transfer_read: "Transfers",
  transfer_write: "Transfers",
  v2_account_read: "Accounts v2",
  v2_account_storer_read: "Accounts v2",
  v2_account_storer_write: "Accounts v2",
  webhook_read: "Webhook Endpoints",
  webhook_write: "Webhook Endpoints",
};

export type PermissionName = keyof typeof dashboardNames;

/** A restricted key's permission. Stripe writes its name both with and without `rak_`. */
export type Permission = PermissionName | `rak_${PermissionName}`;

export const withoutPrefix = (permission: Permission) => permission.replace(/^rak_/, "") as PermissionName;

export const allPermissions = Object.keys(dashboardNames) as PermissionName[];

export const permissions = z.array(z.enum(allPermissions.flatMap((name): Permission[] => [name, `rak_${name}`])));
