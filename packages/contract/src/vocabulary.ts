/** The closed sets. The API's schemas and the database's CHECK constraints are both built from these lists. */

export const accountClasses = ["asset", "liability", "income", "cost", "other"] as const;

export const accountTypes = [
  "stripe_balance",
  "stripe_clearing",
  "bank",
  "customer_debt",
  "customer_wallet",
  "seller_payable",
  "tax_payable",
  "refunds_payable",
  "unapplied_payments",
  "gifts_payable",
  "stripe_customer_credit",
  "sales",
  "commission",
  "expired_credit",
  "stripe_fees",
  "promotions",
  "dispute_losses",
  "adjustments",
  "opening_balance",
  "fx",
  "suspense",
  "stripe_reserve",
  "unmatched_transfers",
  "deferred_revenue",
  "tax_paid",
  "accruals",
] as const;
export type AccountType = (typeof accountTypes)[number];

export const ownedAccountTypes = ["customer_debt", "customer_wallet", "seller_payable"] as const;
export type OwnedAccountType = (typeof ownedAccountTypes)[number];

/** What a manual entry may post to. Every other account has rows of its own that its balance has to equal. */
export const manualAccounts = [
  "bank",
  "tax_paid",
  "accruals",
  "sales",
  "commission",
  "expired_credit",
  "stripe_fees",
  "promotions",
  "dispute_losses",
  "adjustments",
  "unmatched_transfers",
  "opening_balance",
  "fx",
] as const;

export const transactionTypes = [
  "sale",
  "unapplied_payment",
  "refund_granted",
  "refund_sent",
  "refund_credited",
  "refund_failed",
  "chargeback",
  "chargeback_reversed",
  "wallet_adjustment",
  "credit_expiry",
  "debt_repayment",
  "opening_balance",
  "stripe_movement",
  "classification",
  "write_off",
  "transfer",
  "transfer_reversal",
  "application_fee",
  "application_fee_refund",
  "invoice_credit",
  "code_claimed",
  "referral_reward",
  "referral_taken_back",
  "seller_adjustment",
  "seller_paid_outside",
  "seller_write_off",
  "payment_correction",
  "imported_sale",
  "imported_fee",
  "imported_refund",
  "imported_dispute",
  "imported_other",
  "imported_correction",
  "tax_rounding",
  "revenue_deferral",
  "manual_entry",
] as const;
export const referenceTypes = [
  "order",
  "payment",
  "refund",
  "wallet",
  "balance_transaction",
  "stripe_account",
  "write_off",
  "transfer",
  "earning",
  "invoice",
  "code",
  "seller_adjustment",
  "correction",
  "deferral",
  "manual_entry",
] as const;

export const eventSources = ["webhook", "backfill"] as const;
export const eventOutcomes = ["applied", "foreign", "other_mode", "ignored", "forwarded"] as const;
export type EventOutcome = (typeof eventOutcomes)[number];

export const orderKinds = [
  "product",
  "top_up",
  "credit_pack",
  "ticket",
  "plan",
  "plan_add_on",
  "invoice",
  "gift",
  "shipping",
] as const;
export type OrderKindName = (typeof orderKinds)[number];

/** The kinds that are published to the catalogue. */
export const productKinds = ["product", "credit_pack", "ticket", "plan", "plan_add_on", "shipping"] as const;

export const orderStates = ["pending", "processing", "paid", "failed", "expired", "cancelled"] as const;
export type OrderState = (typeof orderStates)[number];

export const checkoutStates = ["open", "replaced", "confirmed"] as const;

export const taxTreatments = ["standard", "reduced", "zero_rated", "exempt", "reverse_charge", "out_of_scope"] as const;
export type TaxTreatment = (typeof taxTreatments)[number];
/** The treatments that charge something. Every other one has a rate of zero. */
export const ratedTaxTreatments: readonly TaxTreatment[] = ["standard", "reduced"];
export const taxLiabilities = ["platform", "seller"] as const;
export const jurisdictionLevels = ["country", "state", "county", "city", "district"] as const;

export const invoiceTypes = ["invoice", "credit_note"] as const;
/** A sale to a buyer, or the platform's commission to a seller. */
export const invoiceSubjects = ["sale", "commission"] as const;

export const providers = ["stripe", "manual"] as const;

export const attemptStates = [
  "creating",
  "open",
  "processing",
  "succeeded",
  "failed",
  "expired",
  "refused",
  "abandoned",
] as const;
export type AttemptState = (typeof attemptStates)[number];

export const closeReasons = ["replaced", "cancelled", "expired"] as const;
export type CloseReason = (typeof closeReasons)[number];

export const unappliedReasons = [
  "second_payment",
  "wrong_currency",
  "overpaid",
  "underpaid",
  "order_cancelled",
  "no_longer_available",
] as const;
export type UnappliedReason = (typeof unappliedReasons)[number];

export const paymentEventTypes = ["open", "declined", "processing", "succeeded", "failed", "expired"] as const;
export const paymentEventResults = ["settled", "unapplied", "recorded", "unchanged"] as const;
export type PaymentEventResult = (typeof paymentEventResults)[number];

export const fulfilmentPurposes = ["deliver"] as const;

export const webhookEventTypes = [
  "order.processing",
  "order.paid",
  "order.failed",
  "order.expired",
  "order.cancelled",
  "payment.unapplied",
  "notice.raised",
  "refund.created",
  "refund.succeeded",
  "refund.failed",
  "dispute.opened",
  "dispute.updated",
  "seller.ready",
  "seller.restricted",
  "transfer.sent",
  "transfer.reversed",
  "bank_payout.paid",
  "bank_payout.failed",
  "ticket.checked_in",
  "ticket.voided",
  "ticket.restored",
  "entitlement.updated",
  "renewal.failed",
  "stripe.forwarded",
  "invoice.issued",
] as const;
export type WebhookEventType = (typeof webhookEventTypes)[number];

export const deliveryStates = ["pending", "delivered", "failed", "cancelled"] as const;
export const attemptOutcomes = ["delivered", "rejected", "timeout", "unreachable"] as const;

export const noticeKinds = [
  "unapplied_payment",
  "event_dead_lettered",
  "event_stalled",
  "payment_unreadable",
  "delivery_failed",
  "fulfilment_unsent",
  "refund_failed",
  "refund_to_send",
  "overpaid_buyer",
  "buyer_owed",
  "dispute_opened",
  "fraud_warning",
  "payout_failed",
  "reconciliation_break",
  "check_failed",
  "payout_held",
  "transfer_reversed",
  "not_restored",
  "cancellation_incomplete",
  "duplicate_subscription",
  "fulfilment_unknown",
  "credit_unreachable",
  "stripe_permission",
  "balance_short",
  "database_behind",
  "suspense",
  "payment_short",
  "stripe_customer_deleted",
  "stripe_credit_spent",
  "legal_details_missing",
] as const;
export type NoticeKind = (typeof noticeKinds)[number];

export const auditDirections = ["in", "out"] as const;

export const auditActions = [
  "api_key.created",
  "api_key.revoked",
  "stripe_event.replayed",
  "stripe_event.ignored",
  "order.attached",
  "order.cancel_requested",
  "product.published",
  "seller.saved",
  "notice.resolved",
  "webhook_endpoint.created",
  "webhook_endpoint.secret_rotated",
  "webhook_endpoint.disabled",
  "webhook_event.resent",
  "refund.requested",
  "refund.completed",
  "manual_payment.approved",
  "manual_payment.rejected",
  "wallet.adjusted",
  "wallet.opened",
  "top_up_limits.set",
  "balance_transaction.classified",
  "break.written_off",
  "books.closed",
  "seller.paused",
  "seller.resumed",
  "seller.opened",
  "order.released",
  "fee_schedule.set",
  "ticketed_event.published",
  "ticketed_event.cancelled",
  "maintenance.started",
  "maintenance.ended",
  "secrets.resealed",
  "fulfilment.reported",
  "provider.configured",
  "provider.tested",
  "auto_renewal.started",
  "auto_renewal.stopped",
  "stripe_price.saved",
  "promotion.saved",
  "code_batch.created",
  "code_batch.revoked",
  "referral_rewards.set",
  "customer.exported",
  "customer.erased",
  "operator.added",
  "operator.removed",
  "operator.password_reset",
  "operator.link_made",
  "operator.signed_in",
  "reconciliation.requested",
  "seller.adjusted",
  "seller.paid_outside",
  "seller.debt_written_off",
  "seller.account_replaced",
  "restore.resumed",
  "manual_payment.corrected",
  "guest.exported",
  "subscription.cancelled",
  "subscription.resumed",
  "import.started",
  "writes.enabled",
  "leak.charged",
  "imported_sale.refunded",
  "invoicing.configured",
  "exchange_rate.set",
  "manual_entry.posted",
  "operator.second_factor_set",
] as const;
export type AuditAction = (typeof auditActions)[number];

export const scopes = [
  "all",
  "catalog:read",
  "catalog:write",
  "customers:read",
  "customers:write",
  "sellers:read",
  "sellers:write",
  "payouts:read",
  "payouts:write",
  "tickets:read",
  "tickets:write",
  "subscriptions:read",
  "subscriptions:write",
  "settings:read",
  "settings:write",
  "promotions:read",
  "promotions:write",
  "orders:read",
  "orders:write",
  "refunds:read",
  "refunds:write",
  "wallets:read",
  "wallets:write",
  "manual_payments:read",
  "manual_payments:write",
  "ledger:read",
  "books:read",
  "books:write",
  "events:read",
  "events:write",
  "webhooks:read",
  "webhooks:write",
  "notices:read",
  "notices:write",
  "audit:read",
  "metrics:read",
  "edge",
  "privacy:read",
  "privacy:write",
  "invoices:read",
] as const;
export type Scope = (typeof scopes)[number];

export const creditOrigins = ["bought", "granted"] as const;
export type CreditOrigin = (typeof creditOrigins)[number];

export const manualOutcomes = ["approved", "rejected"] as const;

export const refundOrigins = ["request", "stripe", "unapplied_payment", "event_cancelled", "delivery_failed"] as const;
export const refundStates = ["requested", "pending", "succeeded", "failed"] as const;
export const refundDestinations = ["original", "wallet", "bank_transfer"] as const;
export const reversalCauses = ["refund", "chargeback"] as const;
export const disputeStates = ["inquiry", "open", "won", "lost", "closed"] as const;

/** Where a movement of Stripe's balance that matches nothing of ours can be booked. */
export const classificationAccounts = [
  "suspense",
  "bank",
  "stripe_fees",
  "fx",
  "sales",
  "dispute_losses",
  "adjustments",
  "opening_balance",
  "stripe_reserve",
] as const;
/** `imported` is left in clearing, where the import's own postings meet it. */
export const bookings = [...classificationAccounts, "imported"] as const;

export const payoutStates = ["pending", "paid", "failed"] as const;
export const reconciliationStages = ["importing", "repairing", "finished"] as const;
export const breakKinds = ["unmatched", "restated", "balance", "unreadable", "lost"] as const;

export const transferTypes = ["transfer", "reversal", "application_fee", "fee_refund"] as const;
export const transferStates = ["requested", "succeeded", "refused", "abandoned"] as const;
export const payoutHoldReasons = [
  "paused",
  "not_ready",
  "unreachable",
  "negative_balance",
  "below_minimum",
  "in_debt",
  "refused",
  "unanswered",
  "unreadable",
  "scheduled",
  "maintenance",
  "restored",
  "read_only",
] as const;

export const ticketedEventStates = ["draft", "published", "cancelling", "cancelled"] as const;
export const cancellationOutcomes = ["refunded", "closed", "nothing_left", "refused"] as const;

export const fulfilmentOutcomes = ["delivered", "failed", "unknown"] as const;

export const billingModes = ["prepaid", "stripe"] as const;
export const subscriptionStates = ["incomplete", "trialing", "active", "past_due", "paused", "ended"] as const;
/** How a grant meets the time that is left: after it, as a trial, taking it along, or converting it by its worth. */
export const grantModes = ["append", "trial", "carry", "convert"] as const;
export const renewalMethods = ["wallet", "card"] as const;
export const renewalFailures = [
  "wallet_insufficient",
  "no_card",
  "card_declined",
  "authentication_required",
  "price_changed",
  "not_on_sale",
  "charging_disabled",
] as const;
export const billingSessionPurposes = ["subscribe", "save_card"] as const;

export const cartStates = ["open", "purchased", "discarded", "expired"] as const;
export const codeStates = ["unclaimed", "claimed", "revoked"] as const;

export const operatorRoles = ["viewer", "operator"] as const;

/** A link is traded for a session, and only a session opens a page. */
export const consoleTokenPurposes = ["link", "session"] as const;

export const sellerAdjustmentTypes = ["seller_adjustment", "seller_paid_outside", "seller_write_off"] as const;

export const lostObjectTypes = ["payment", "refund", "transfer", "reversal", "subscription", "consequence"] as const;

/** What a balance transaction of another integration was for. */
export const importedKinds = [
  "charge",
  "uncaptured",
  "refund",
  "dispute",
  "transfer",
  "reversal",
  "application_fee",
  "fee_refund",
  "stripe_fee",
  "bank",
  "reserve",
  "adjustment",
  "unknown",
] as const;
export type ImportedKind = (typeof importedKinds)[number];

/** `changed` was booked, and something has been learnt about its sale since. */
export const importedStates = ["read", "changed", "booked"] as const;

export const importedAccounts = ["sales", "commission", "dispute_losses", "unmatched_transfers"] as const;

export const importedLists = ["balance_transactions", "checkout_sessions", "invoice_payments"] as const;

export const leakKinds = [
  "refund_not_reversed",
  "dispute_not_reversed",
  "transferred_twice",
  "over_transferred",
  "commission_below_fee",
  "transfer_without_sale",
] as const;
export type LeakKind = (typeof leakKinds)[number];
