export { allChecks } from "./checks.ts";
export { adoptSubscriptions } from "./commerce/billing/adopt.ts";
export { comparePrices, importPrices } from "./commerce/prices/compare.ts";
export { readPriceFile } from "./commerce/prices/file.ts";
export { composeCore, type Core } from "./compose.ts";
export { addOperator, listOperators, operatorName, removeOperator, resetOperator } from "./console/access/operators.ts";
export { signInLink } from "./console/access/sessions.ts";
export { recountCheckpoints } from "./ledger/checkpoints/advance.ts";
export { verifySeal } from "./ledger/seals/checks.ts";
export { readSealHead, sealLedger } from "./ledger/seals/seal.ts";
export { runPayouts } from "./marketplace/payouts/run.ts";
export { requireSeller } from "./marketplace/sellers/seller.ts";
export { backfillEvents } from "./sync/inbox/backfill.ts";
export { endpointEventTypes } from "./sync/inbox/event-types.ts";
export { listEvents, showEvent } from "./sync/inbox/event.ts";
export { ignoreEvent, replayEvent } from "./sync/inbox/operate.ts";
export { processEvent } from "./sync/inbox/process.ts";
export { reconcile } from "./sync/reconciliation/run.ts";
export { readRestore, resumeAfterRestore } from "./sync/restore/hold.ts";
export { createApiKey, listApiKeys, revokeApiKey } from "./platform/auth/api-keys.ts";
export { runChecks, type CheckReport } from "./platform/checks/check.ts";
export { systemClock, type Clock } from "./platform/clock.ts";
export { booksSettings } from "./platform/config/books-settings.ts";
export { resealSecrets } from "./platform/config/reseal.ts";
export {
  coreSettings,
  readSettings,
  SettingsError,
  storeSettings,
  type Environment,
  type Settings,
  type StoreSettings,
} from "./platform/config/settings.ts";
export type { Tx } from "./platform/database/transaction.ts";
export { describeError, isOutage, ProviderOutage } from "./platform/failures.ts";
export { validate } from "./platform/http/input.ts";
export { listen } from "./platform/http/server.ts";
export { runIfDue } from "./platform/jobs/job.ts";
export { startScheduler } from "./platform/jobs/scheduler.ts";
export { toJson } from "./platform/json.ts";
export { createLogger, type Logger } from "./platform/logging.ts";
export { readMaintenance, setMaintenance } from "./platform/maintenance/maintenance.ts";
export { openStore, type Store } from "./platform/store.ts";
export { readPayoutSchedule } from "./stripe/balance.ts";
export { createStripeClient, readingOnly, type StripeClient } from "./stripe/client.ts";
export { listWebhookEndpoints } from "./stripe/events.ts";
export { readOwnAccount } from "./stripe/installation.ts";
export { importPermissions, isForbidden, missingPermissions, permissions } from "./stripe/permissions.ts";
export { reports } from "./reports/catalogue.ts";
export { exportJournal, journalFormats } from "./reports/journal/export.ts";
export { readInboxHealth, readJobHealth } from "./reports/metrics/health.ts";
export { readOpenNotices } from "./platform/notices/open.ts";
export { closeBooks, listCloses } from "./reports/periods/close.ts";
export { eraseCustomer, eraseGuest } from "./reports/privacy/erase.ts";
export { exportCustomer, exportGuest } from "./reports/privacy/export.ts";
export { toCsv, type Cell } from "./reports/spreadsheet.ts";

export { followImport, importHistory } from "./sync/import/run.ts";
export type { Progress } from "./sync/import/session.ts";
export { importSummary } from "./sync/import/views.ts";
export { enableWrites, readsOnly } from "./stripe/read-only.ts";

export { resolvePeriod } from "./ledger/periods/period.ts";
export { Busy } from "./platform/leases/lease.ts";

export { issueDue } from "./invoices/jobs.ts";
export { invoicePdf } from "./invoices/pdf/render.ts";
export { everyInvoice } from "./invoices/read.ts";
export { invoiceXml } from "./invoices/xml.ts";
export { setExchangeRate } from "./reports/exchange/rates.ts";
export { readOpenItems } from "./reports/periods/open-items.ts";
export { summaryJournalFile } from "./reports/summary/files.ts";
