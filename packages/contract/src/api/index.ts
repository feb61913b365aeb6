export * from "./books.ts";
export * from "./browser.ts";
export * from "./catalog.ts";
export * from "./customers.ts";
export * from "./endpoint.ts";
export { Amount, maxAmountMinor, partyParams, prefixedId, reason, sku, text } from "./fields.ts";
export * from "./inbox.ts";
export * from "./ledger.ts";
export * from "./metrics.ts";
export * from "./operations.ts";
export * from "./order-shapes.ts";
export * from "./orders.ts";
export * from "./periods.ts";
export * from "./reports.ts";
export * from "./selection.ts";
export * from "./sellers.ts";
export * from "./tax.ts";
export * from "./webhooks.ts";

export * from "./manual-payments.ts";
export * from "./reconciliation.ts";
export * from "./refunds.ts";
export * from "./wallet.ts";

export * from "./payouts.ts";
export * from "./tickets.ts";

export * from "./plans.ts";
export * from "./subscriptions.ts";

export * from "./carts.ts";
export * from "./codes.ts";
export * from "./promotions.ts";
export * from "./referrals.ts";
export * from "./privacy.ts";
export * from "./restore.ts";
export * from "./seller-browser.ts";

export * from "./imports.ts";
export * from "./invoices.ts";
export * from "./legal-details.ts";
export * from "./month-end.ts";
