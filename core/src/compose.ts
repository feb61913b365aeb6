import type { Hono } from "hono";
import { buyerOrderRoutes } from "./checkout/order-routes.ts";
import { checkoutRoutes } from "./checkout/routes.ts";
import { allChecks } from "./checks.ts";
import { addOnKind } from "./commerce/add-ons/kind.ts";
import { invoiceKind } from "./commerce/billing/book-invoice.ts";
import { billingJob } from "./commerce/billing/manage.ts";
import { billingRoutes } from "./commerce/billing/routes.ts";
import { cartHook, cartsJob } from "./commerce/carts/cart.ts";
import { cartRoutes } from "./commerce/carts/routes.ts";
import { creditPackKind, topUpKind } from "./commerce/credit/kind.ts";
import { topUpRoutes } from "./commerce/credit/routes.ts";
import { deferralHook } from "./commerce/deferrals.ts";
import { giftKind } from "./commerce/gifts/kind.ts";
import { giftRoutes } from "./commerce/gifts/routes.ts";
import { productKind } from "./commerce/goods/kind.ts";
import { stockRoutes } from "./commerce/goods/routes.ts";
import { shippingKind } from "./commerce/goods/shipping.ts";
import { priceRoutes } from "./commerce/prices/routes.ts";
import { promotionHook } from "./commerce/promotions/apply.ts";
import { promotionRoutes } from "./commerce/promotions/routes.ts";
import { referralHook } from "./commerce/referrals/reward.ts";
import { referralRoutes } from "./commerce/referrals/routes.ts";
import { renewalsJob } from "./commerce/renewals/renew.ts";
import { renewalRoutes } from "./commerce/renewals/routes.ts";
import { entitlementsJob } from "./commerce/subscriptions/entitlement.ts";
import { planKind } from "./commerce/subscriptions/kind.ts";
import { entitlementRoutes } from "./commerce/subscriptions/routes.ts";
import { createConsole } from "./console/app.ts";
import { invoiceJobs } from "./invoices/jobs.ts";
import { invoicesOfOrders } from "./invoices/read.ts";
import { invoiceRoutes } from "./invoices/routes.ts";
import { ledgerRoutes } from "./ledger/balances/routes.ts";
import { releaseRevenueJob } from "./ledger/deferrals/release.ts";
import { manualEntryRoutes } from "./ledger/manual-entries/routes.ts";
import { sealRoutes } from "./ledger/seals/routes.ts";
import { sealJob } from "./ledger/seals/seal.ts";
import { goodsGate } from "./marketplace/accounts/gate.ts";
import { pollAccountsJob } from "./marketplace/accounts/jobs.ts";
import { accountRoutes } from "./marketplace/accounts/routes.ts";
import { earningsHook } from "./marketplace/earnings/accrue.ts";
import { adjustmentRoutes } from "./marketplace/earnings/routes.ts";
import { checkFundsJob, fundsRoutes } from "./marketplace/funds.ts";
import { payoutJobs } from "./marketplace/payouts/jobs.ts";
import { payoutRoutes } from "./marketplace/payouts/routes.ts";
import { sellerRoutes } from "./marketplace/sellers/routes.ts";
import { requireTradingSeller } from "./marketplace/sellers/seller.ts";
import { cancellationJob } from "./marketplace/tickets/cancel.ts";
import { feeScheduleRoutes } from "./marketplace/tickets/fees.ts";
import { ticketKind } from "./marketplace/tickets/kind.ts";
import { misdirectedOrdersJob } from "./marketplace/tickets/misdirected.ts";
import { ticketRoutes } from "./marketplace/tickets/routes.ts";
import { ticketsOfOrders } from "./marketplace/tickets/ticket.ts";
import { catalogRoutes } from "./orders/catalog/routes.ts";
import { orderRoutes } from "./orders/routes.ts";
import { expireOrdersJob, finishAttemptsJob } from "./payments/attempts/jobs.ts";
import type { Payments } from "./payments/context.ts";
import { bankTransferHook, manualProvider } from "./payments/providers/manual/provider.ts";
import { manualPaymentRoutes } from "./payments/providers/manual/routes.ts";
import { stripeCheckout, stripeSavedCard } from "./payments/providers/stripe.ts";
import { paymentRoutes } from "./payments/routes.ts";
import { auditRoutes } from "./platform/audit/routes.ts";
import { buyerTokens } from "./platform/auth/buyer-tokens.ts";
import { checkJob, checkRoutes } from "./platform/checks/check.ts";
import type { Settings } from "./platform/config/settings.ts";
import { customerRoutes } from "./platform/customers/routes.ts";
import { createApp } from "./platform/http/app.ts";
import type { Job } from "./platform/jobs/job.ts";
import { maintenanceRoutes } from "./platform/maintenance/routes.ts";
import { noticeRoutes } from "./platform/notices/routes.ts";
import type { Store } from "./platform/store.ts";
import { activeEndpoints, signingSecrets } from "./platform/webhooks/endpoints.ts";
import { deliveryJob } from "./platform/webhooks/jobs.ts";
import { webhookRoutes } from "./platform/webhooks/routes.ts";
import { bankTransferRoutes } from "./refunds/bank-transfers/routes.ts";
import { disputeRoutes } from "./refunds/disputes/routes.ts";
import { refundJobs } from "./refunds/jobs.ts";
import { refundRoutes } from "./refunds/routes.ts";
import { exchangeRateRoutes } from "./reports/exchange/routes.ts";
import { metricsRoutes } from "./reports/metrics/routes.ts";
import { closeRoutes } from "./reports/periods/routes.ts";
import { retentionJob } from "./reports/privacy/retention.ts";
import { privacyRoutes } from "./reports/privacy/routes.ts";
import { reportRoutes } from "./reports/routes.ts";
import { statementRoutes } from "./reports/statements/routes.ts";
import { summaryJournalRoutes } from "./reports/summary/routes.ts";
import { createStripeClient, limitWrites } from "./stripe/client.ts";
import { bindInstallation } from "./stripe/installation.ts";
import { checkPermissionsJob } from "./stripe/permissions.ts";
import { isReadOnly } from "./stripe/read-only.ts";
import type { Runtime } from "./stripe/runtime.ts";
import { connectEventHandlers } from "./sync/handlers/accounts.ts";
import { billingEventHandlers } from "./sync/handlers/billing.ts";
import { chargeEventHandlers } from "./sync/handlers/charges.ts";
import { paymentEventHandlers } from "./sync/handlers/payments.ts";
import { payoutEventHandler } from "./sync/handlers/payouts.ts";
import { transferEventHandlers } from "./sync/handlers/transfers.ts";
import { finishImportedRefundsJob } from "./sync/import/refund.ts";
import { importRoutes } from "./sync/import/routes.ts";
import { followImportJob } from "./sync/import/run.ts";
import { inboxJobs } from "./sync/inbox/jobs.ts";
import type { Inbox } from "./sync/inbox/process.ts";
import { inboxRoutes } from "./sync/inbox/routes.ts";
import { reconciliationRoutes } from "./sync/reconciliation/routes.ts";
import { reconcileJob } from "./sync/reconciliation/run.ts";
import { restoreJob, restoreRoutes } from "./sync/restore/hold.ts";
import { saleShortcuts } from "./sync/sales/shortcuts.ts";
import { expireCreditJob } from "./wallet/jobs.ts";
import { walletRoutes } from "./wallet/routes.ts";

export interface Core extends Payments, Inbox {
  app: Hono;
  jobs: readonly Job[];
}

/** The composition root: the one place that knows every feature, and hands each what it needs. */
export async function composeCore(
  store: Store,
  settings: Settings,
  stripe = createStripeClient(settings, store.clock),
): Promise<Core> {
  const installation = await bindInstallation(store, settings, stripe);
  const mayWrite = async () => !(await isReadOnly({ installation }, store.db));
  const runtime: Runtime = { ...store, settings, installation, stripe: limitWrites(stripe, mayWrite) };
  // The wrong encryption key should stop start-up, not the first delivery.
  for (const endpoint of await activeEndpoints(store.db)) await signingSecrets(settings, endpoint, store.clock.now());

  const tokens = buyerTokens(settings, store.clock);
  const shop = { settings, requireSeller: requireTradingSeller, admitSeller: goodsGate(runtime) };
  const kinds = {
    product: productKind(shop),
    shipping: shippingKind(shop),
    top_up: topUpKind,
    credit_pack: creditPackKind,
    ticket: ticketKind(runtime),
    plan: planKind(runtime),
    plan_add_on: addOnKind(runtime),
    invoice: invoiceKind,
    gift: giftKind,
  };
  const payments: Payments = {
    ...runtime,
    kinds,
    hooks: [
      promotionHook(store),
      earningsHook({ settings, kinds }),
      referralHook,
      cartHook,
      bankTransferHook(store),
      deferralHook(settings),
    ],
    providers: { stripe: stripeCheckout(runtime), savedCard: stripeSavedCard(runtime), manual: manualProvider(store) },
  };
  const inbox: Inbox = {
    ...runtime,
    handlers: [
      ...billingEventHandlers(payments),
      ...paymentEventHandlers(payments),
      ...chargeEventHandlers(payments),
      payoutEventHandler(runtime),
      ...transferEventHandlers(payments),
      ...connectEventHandlers(runtime),
    ],
    findShortcut: saleShortcuts(payments),
  };
  const checks = allChecks(store);

  const routes = [
    ...catalogRoutes(payments, requireTradingSeller),
    ...stockRoutes(store),
    ...customerRoutes(runtime, tokens),
    ...sellerRoutes(runtime, tokens),
    ...adjustmentRoutes(),
    ...accountRoutes(payments),
    ...payoutRoutes(payments),
    ...fundsRoutes(store),
    ...statementRoutes(runtime),
    ...feeScheduleRoutes(store),
    ...ticketRoutes(payments),
    ...orderRoutes(payments, tokens),
    ...paymentRoutes(payments),
    ...checkoutRoutes(payments),
    ...buyerOrderRoutes(payments, { tickets: ticketsOfOrders, invoices: invoicesOfOrders }),
    ...walletRoutes(store),
    ...topUpRoutes(payments),
    ...manualPaymentRoutes(payments),
    ...bankTransferRoutes(payments),
    ...refundRoutes(payments),
    ...disputeRoutes(runtime),
    ...entitlementRoutes(store),
    ...billingRoutes(payments),
    ...priceRoutes(runtime),
    ...renewalRoutes(payments),
    ...maintenanceRoutes(store),
    ...promotionRoutes(store, requireTradingSeller),
    ...cartRoutes(payments),
    ...giftRoutes(payments),
    ...referralRoutes(store),
    ...invoiceRoutes(runtime),
    ...ledgerRoutes(runtime),
    ...manualEntryRoutes(runtime),
    ...exchangeRateRoutes(runtime),
    ...summaryJournalRoutes(runtime),
    ...reportRoutes(runtime),
    ...closeRoutes(runtime),
    ...sealRoutes(store),
    ...reconciliationRoutes(inbox),
    ...restoreRoutes(inbox),
    ...importRoutes(runtime),
    ...checkRoutes(store, checks),
    ...inboxRoutes(inbox),
    ...webhookRoutes(runtime),
    ...noticeRoutes(runtime),
    ...auditRoutes(runtime),
    ...privacyRoutes(runtime),
  ];
  const jobs = [
    ...inboxJobs(inbox),
    restoreJob(inbox),
    finishAttemptsJob(payments),
    expireOrdersJob(payments),
    expireCreditJob(runtime),
    ...refundJobs(payments),
    pollAccountsJob(runtime),
    cancellationJob(payments),
    misdirectedOrdersJob(payments),
    ...payoutJobs(payments),
    checkFundsJob(store),
    checkPermissionsJob(runtime),
    billingJob(payments),
    renewalsJob(payments),
    entitlementsJob(runtime),
    cartsJob(payments),
    ...invoiceJobs(runtime),
    releaseRevenueJob(runtime),
    followImportJob(runtime),
    finishImportedRefundsJob(runtime),
    reconcileJob(inbox),
    sealJob(store),
    checkJob(store, checks),
    deliveryJob(runtime),
    retentionJob(store),
  ];
  routes.push(...metricsRoutes(runtime, jobs));
  const app = createApp(store, tokens, routes).route("/console", createConsole(runtime, routes));
  return { ...payments, ...inbox, app, jobs };
}
