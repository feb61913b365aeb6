export * from "./catalog.ts";
export * from "./inbox.ts";
export * from "./ledger-books.ts";
export * from "./ledger.ts";
export * from "./orders.ts";
export * from "./parties.ts";
export * from "./payments.ts";
export * from "./platform.ts";
export * from "./stock.ts";
export * from "./webhooks.ts";

export * from "./reconciliation.ts";
export * from "./refunds.ts";
export * from "./wallet.ts";

export * from "./connect.ts";
export * from "./tickets.ts";

export * from "./subscriptions.ts";

export * from "./growth.ts";
export * from "./console.ts";

export * from "./restores.ts";

export * from "./imports.ts";
export * from "./invoices.ts";
export * from "./month-end.ts";
