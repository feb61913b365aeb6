CALL assert_empty('seller_adjustments', 'seller_former_accounts', 'lost_objects');

CREATE OR REPLACE TRIGGER sellers_account_fixed BEFORE UPDATE OF stripe_account_id ON sellers
  FOR EACH ROW WHEN (OLD.stripe_account_id IS NOT NULL) EXECUTE FUNCTION refuse_change();
DROP FUNCTION is_former_account;
DROP TABLE seller_adjustments, seller_former_accounts, lost_objects, restore_watch;

ALTER TABLE maintenance DROP COLUMN holds_payouts;
DROP INDEX seller_earnings_unsettled, seller_earnings_to_release, seller_earnings_in_debt;
CREATE INDEX seller_earnings_unsettled ON seller_earnings (seller_id) WHERE due_minor <> 0;
ALTER TABLE seller_earnings DROP COLUMN unreadable;
ALTER TABLE sellers
  DROP COLUMN name, DROP COLUMN email, DROP COLUMN payout_schedule,
  DROP COLUMN next_payout_at, DROP COLUMN payout_retry_at, DROP COLUMN payout_failing_since;

-- Closed sets.
ALTER TABLE ledger_transactions
  DROP CONSTRAINT ledger_transactions_type_known,
  ADD CONSTRAINT ledger_transactions_type_known CHECK (type IN ('sale', 'unapplied_payment', 'refund_granted', 'refund_sent', 'refund_credited', 'refund_failed', 'chargeback', 'chargeback_reversed', 'wallet_adjustment', 'credit_expiry', 'debt_repayment', 'opening_balance', 'stripe_movement', 'classification', 'write_off', 'transfer', 'transfer_reversal', 'application_fee', 'application_fee_refund', 'invoice_credit', 'code_claimed', 'referral_reward', 'referral_taken_back'));
ALTER TABLE ledger_transactions
  DROP CONSTRAINT ledger_transactions_reference_type_known,
  ADD CONSTRAINT ledger_transactions_reference_type_known CHECK (reference_type IN ('order', 'payment', 'refund', 'wallet', 'balance_transaction', 'stripe_account', 'write_off', 'transfer', 'earning', 'invoice', 'code'));
DELETE FROM notices WHERE kind IN ('database_behind', 'suspense', 'payment_short', 'stripe_customer_deleted', 'stripe_credit_spent');
ALTER TABLE notices
  DROP CONSTRAINT notices_kind_known,
  ADD CONSTRAINT notices_kind_known CHECK (kind IN ('unapplied_payment', 'event_dead_lettered', 'event_stalled', 'payment_unreadable', 'delivery_failed', 'fulfilment_unsent', 'refund_failed', 'refund_to_send', 'overpaid_buyer', 'buyer_owed', 'dispute_opened', 'fraud_warning', 'payout_failed', 'reconciliation_break', 'check_failed', 'payout_held', 'transfer_reversed', 'not_restored', 'cancellation_incomplete', 'duplicate_subscription', 'fulfilment_unknown', 'credit_unreachable', 'stripe_permission', 'balance_short'));
ALTER TABLE audit_records
  DROP CONSTRAINT audit_records_action_known,
  ADD CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set', 'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested'));
