-- additive
ALTER TABLE audit_records
  ADD COLUMN currency currency_code,
  ADD COLUMN amount_minor bigint,
  ADD COLUMN direction text,
  ADD CONSTRAINT audit_records_direction_known CHECK (direction IN ('in', 'out')),
  DROP CONSTRAINT audit_records_action_known,
  ADD CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set', 'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested', 'seller.adjusted', 'seller.paid_outside', 'seller.debt_written_off', 'seller.account_replaced', 'restore.resumed', 'manual_payment.corrected', 'guest.exported', 'subscription.cancelled', 'subscription.resumed', 'import.started', 'writes.enabled', 'leak.charged', 'imported_sale.refunded', 'invoicing.configured', 'exchange_rate.set', 'manual_entry.posted', 'operator.second_factor_set'));

ALTER TABLE operators
  ADD COLUMN sealed_totp_secret text,
  ADD COLUMN totp_step integer,
  ADD COLUMN totp_failures integer NOT NULL DEFAULT 0,
  ADD COLUMN totp_failed_at timestamptz(3);
ALTER TABLE console_tokens
  ADD COLUMN has_second_factor boolean NOT NULL DEFAULT false;

CREATE INDEX orders_by_folded_reference ON orders (lower(reference)) WHERE reference IS NOT NULL;
CREATE INDEX customers_by_folded_id ON customers (lower(external_id));
