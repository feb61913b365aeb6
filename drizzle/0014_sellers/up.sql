ALTER TABLE sellers
  ADD COLUMN name text,
  ADD COLUMN email text,
  ADD COLUMN payout_schedule jsonb,
  ADD COLUMN next_payout_at timestamp (3) with time zone,
  ADD COLUMN payout_retry_at timestamp (3) with time zone,
  ADD COLUMN payout_failing_since timestamp (3) with time zone;
CREATE INDEX sellers_next_payout ON sellers (next_payout_at) WHERE next_payout_at IS NOT NULL;
CREATE INDEX sellers_payout_retry ON sellers (payout_retry_at) WHERE payout_retry_at IS NOT NULL;

ALTER TABLE seller_earnings ADD COLUMN unreadable boolean DEFAULT false NOT NULL;
DROP INDEX seller_earnings_unsettled;
CREATE INDEX seller_earnings_unsettled ON seller_earnings (seller_id, currency, release_at) WHERE due_minor <> 0;
CREATE INDEX seller_earnings_to_release ON seller_earnings (release_at) WHERE due_minor > 0;
CREATE INDEX seller_earnings_in_debt ON seller_earnings (seller_id) WHERE due_minor < 0;

CREATE TABLE seller_adjustments (
  id text PRIMARY KEY NOT NULL,
  earning_id text NOT NULL CONSTRAINT seller_adjustments_earning_id_seller_earnings_id_fk REFERENCES seller_earnings(id),
  type text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  reason text NOT NULL,
  created_at timestamp (3) with time zone NOT NULL,
  CONSTRAINT seller_adjustments_type_known CHECK (type IN ('seller_adjustment', 'seller_paid_outside', 'seller_write_off'))
);
CREATE INDEX seller_adjustments_by_earning ON seller_adjustments (earning_id);
CREATE TRIGGER seller_adjustments_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON seller_adjustments
  EXECUTE FUNCTION refuse_change();

CREATE TABLE seller_former_accounts (
  stripe_account_id text PRIMARY KEY NOT NULL,
  seller_id text NOT NULL CONSTRAINT seller_former_accounts_seller_id_sellers_id_fk REFERENCES sellers(id),
  replaced_at timestamp (3) with time zone NOT NULL
);
CREATE INDEX seller_former_accounts_by_seller ON seller_former_accounts (seller_id);

-- An account can leave a seller only by way of that table.
CREATE FUNCTION is_former_account(account text, seller text) RETURNS boolean LANGUAGE sql STABLE
  RETURN EXISTS (SELECT FROM seller_former_accounts WHERE stripe_account_id = account AND seller_id = seller);
CREATE OR REPLACE TRIGGER sellers_account_fixed BEFORE UPDATE OF stripe_account_id ON sellers
  FOR EACH ROW WHEN (OLD.stripe_account_id IS NOT NULL AND NOT is_former_account(OLD.stripe_account_id, OLD.id))
  EXECUTE FUNCTION refuse_change();

ALTER TABLE maintenance ADD COLUMN holds_payouts boolean DEFAULT false NOT NULL;

CREATE TABLE lost_objects (
  id text PRIMARY KEY NOT NULL,
  type text NOT NULL,
  row_id text,
  order_id text,
  payment_intent_id text,
  stripe_customer_id text,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  created_at timestamp (3) with time zone NOT NULL,
  found_at timestamp (3) with time zone NOT NULL,
  resumed_at timestamp (3) with time zone,
  CONSTRAINT lost_objects_type_known CHECK (type IN ('payment', 'refund', 'transfer', 'reversal', 'subscription', 'consequence'))
);
CREATE INDEX lost_objects_holding ON lost_objects (found_at) WHERE resumed_at IS NULL;
CREATE INDEX lost_objects_by_order ON lost_objects (order_id);

CREATE TABLE restore_watch (
  only_row boolean PRIMARY KEY DEFAULT true NOT NULL,
  checked_until timestamp (3) with time zone NOT NULL,
  CONSTRAINT restore_watch_one_row CHECK (only_row)
);
-- Without this row the first payout run would read all of the account's history.
INSERT INTO restore_watch (checked_until)
SELECT max(started_at) - interval '2 hours' FROM reconciliations WHERE finished_at IS NOT NULL HAVING count(*) > 0;

-- Closed sets.
ALTER TABLE ledger_transactions
  DROP CONSTRAINT ledger_transactions_type_known,
  ADD CONSTRAINT ledger_transactions_type_known CHECK (type IN ('sale', 'unapplied_payment', 'refund_granted', 'refund_sent', 'refund_credited', 'refund_failed', 'chargeback', 'chargeback_reversed', 'wallet_adjustment', 'credit_expiry', 'debt_repayment', 'opening_balance', 'stripe_movement', 'classification', 'write_off', 'transfer', 'transfer_reversal', 'application_fee', 'application_fee_refund', 'invoice_credit', 'code_claimed', 'referral_reward', 'referral_taken_back', 'seller_adjustment', 'seller_paid_outside', 'seller_write_off', 'payment_correction'));
ALTER TABLE ledger_transactions
  DROP CONSTRAINT ledger_transactions_reference_type_known,
  ADD CONSTRAINT ledger_transactions_reference_type_known CHECK (reference_type IN ('order', 'payment', 'refund', 'wallet', 'balance_transaction', 'stripe_account', 'write_off', 'transfer', 'earning', 'invoice', 'code', 'seller_adjustment', 'correction'));
ALTER TABLE notices
  DROP CONSTRAINT notices_kind_known,
  ADD CONSTRAINT notices_kind_known CHECK (kind IN ('unapplied_payment', 'event_dead_lettered', 'event_stalled', 'payment_unreadable', 'delivery_failed', 'fulfilment_unsent', 'refund_failed', 'refund_to_send', 'overpaid_buyer', 'buyer_owed', 'dispute_opened', 'fraud_warning', 'payout_failed', 'reconciliation_break', 'check_failed', 'payout_held', 'transfer_reversed', 'not_restored', 'cancellation_incomplete', 'duplicate_subscription', 'fulfilment_unknown', 'credit_unreachable', 'stripe_permission', 'balance_short', 'database_behind', 'suspense', 'payment_short', 'stripe_customer_deleted', 'stripe_credit_spent'));
ALTER TABLE audit_records
  DROP CONSTRAINT audit_records_action_known,
  ADD CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set', 'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested', 'seller.adjusted', 'seller.paid_outside', 'seller.debt_written_off', 'seller.account_replaced', 'restore.resumed', 'manual_payment.corrected', 'guest.exported', 'subscription.cancelled', 'subscription.resumed'));
