DO $$ BEGIN
  IF EXISTS (SELECT FROM audit_records WHERE amount_minor IS NOT NULL) THEN
    RAISE EXCEPTION 'the amounts in the audit trail would be forgotten';
  END IF;
END $$;

DROP INDEX orders_by_folded_reference, customers_by_folded_id;
ALTER TABLE console_tokens
  DROP COLUMN has_second_factor;
ALTER TABLE operators
  DROP COLUMN sealed_totp_secret,
  DROP COLUMN totp_step,
  DROP COLUMN totp_failures,
  DROP COLUMN totp_failed_at;
ALTER TABLE audit_records
  DROP COLUMN currency,
  DROP COLUMN amount_minor,
  DROP COLUMN direction,
  DROP CONSTRAINT audit_records_action_known,
  ADD CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set', 'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested', 'seller.adjusted', 'seller.paid_outside', 'seller.debt_written_off', 'seller.account_replaced', 'restore.resumed', 'manual_payment.corrected', 'guest.exported', 'subscription.cancelled', 'subscription.resumed', 'import.started', 'writes.enabled', 'leak.charged', 'imported_sale.refunded', 'invoicing.configured', 'exchange_rate.set', 'manual_entry.posted'));
