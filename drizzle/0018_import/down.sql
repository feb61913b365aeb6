CALL assert_empty('stripe_import');

CREATE OR REPLACE TRIGGER sellers_account_fixed BEFORE UPDATE OF stripe_account_id ON sellers
  FOR EACH ROW WHEN (OLD.stripe_account_id IS NOT NULL AND NOT is_former_account(OLD.stripe_account_id, OLD.id))
  EXECUTE FUNCTION refuse_change();
DROP TABLE import_ranges, imported_documents, imported_refunds, imported_supplies, imported_transactions, leaks, stripe_import;
ALTER TABLE installation DROP COLUMN read_only;
ALTER TABLE sellers DROP COLUMN imported;

-- Closed sets.
ALTER TABLE audit_records
  DROP CONSTRAINT audit_records_action_known,
  ADD CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set', 'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested', 'seller.adjusted', 'seller.paid_outside', 'seller.debt_written_off', 'seller.account_replaced', 'restore.resumed', 'manual_payment.corrected', 'guest.exported', 'subscription.cancelled', 'subscription.resumed'));
ALTER TABLE balance_transactions
  DROP CONSTRAINT balance_transactions_booked_to_known,
  ADD CONSTRAINT balance_transactions_booked_to_known CHECK (booked_to IN ('suspense', 'bank', 'stripe_fees', 'fx', 'sales', 'dispute_losses', 'adjustments', 'opening_balance'));
ALTER TABLE ledger_accounts
  DROP CONSTRAINT ledger_accounts_type_known,
  ADD CONSTRAINT ledger_accounts_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense'));
ALTER TABLE ledger_day_totals
  DROP CONSTRAINT ledger_day_totals_type_known,
  ADD CONSTRAINT ledger_day_totals_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense'));
ALTER TABLE ledger_totals
  DROP CONSTRAINT ledger_totals_type_known,
  ADD CONSTRAINT ledger_totals_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense'));
ALTER TABLE ledger_transactions
  DROP CONSTRAINT ledger_transactions_type_known,
  ADD CONSTRAINT ledger_transactions_type_known CHECK (type IN ('sale', 'unapplied_payment', 'refund_granted', 'refund_sent', 'refund_credited', 'refund_failed', 'chargeback', 'chargeback_reversed', 'wallet_adjustment', 'credit_expiry', 'debt_repayment', 'opening_balance', 'stripe_movement', 'classification', 'write_off', 'transfer', 'transfer_reversal', 'application_fee', 'application_fee_refund', 'invoice_credit', 'code_claimed', 'referral_reward', 'referral_taken_back', 'seller_adjustment', 'seller_paid_outside', 'seller_write_off', 'payment_correction'));
