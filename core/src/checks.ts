import { reconciliationChecks } from "./clearing/checks.ts";
import { growthChecks } from "./commerce/checks.ts";
import { stockChecks } from "./commerce/goods/checks.ts";
import { subscriptionChecks } from "./commerce/subscriptions/checks.ts";
import { invoiceChecks } from "./invoices/checks.ts";
import { checkpointChecks } from "./ledger/checkpoints/checks.ts";
import { ledgerChecks } from "./ledger/checks.ts";
import { deferralChecks } from "./ledger/deferrals/checks.ts";
import { sealChecks } from "./ledger/seals/checks.ts";
import { marketplaceChecks } from "./marketplace/checks.ts";
import { orderChecks } from "./orders/checks.ts";
import type { Check } from "./platform/checks/check.ts";
import type { Store } from "./platform/store.ts";
import { refundChecks } from "./refunds/checks.ts";
import { periodChecks } from "./reports/periods/checks.ts";
import { taxChecks } from "./reports/tax/checks.ts";
import { walletChecks } from "./wallet/checks.ts";

/** Every feature's checks. They need the database alone, so they also run on a restored backup with no Stripe key. */
export const allChecks = ({ db }: Store): Check[] => [
  ...ledgerChecks,
  ...sealChecks,
  ...checkpointChecks,
  ...periodChecks,
  ...orderChecks,
  ...refundChecks,
  ...walletChecks,
  ...reconciliationChecks(db),
  ...stockChecks,
  ...growthChecks,
  ...subscriptionChecks,
  ...marketplaceChecks,
  ...taxChecks,
  ...invoiceChecks,
  ...deferralChecks,
];
