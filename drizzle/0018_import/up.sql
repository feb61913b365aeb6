CREATE TABLE import_ranges (
  id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  list text NOT NULL,
  starts_at timestamp (3) with time zone NOT NULL,
  ends_at timestamp (3) with time zone,
  cursor text,
  read integer DEFAULT 0 NOT NULL,
  CONSTRAINT import_ranges_list_known CHECK (list IN ('balance_transactions', 'checkout_sessions', 'invoice_payments'))
);

CREATE TABLE imported_documents (
  payment_intent_id text PRIMARY KEY NOT NULL,
  id text NOT NULL,
  stripe_subscription_id text,
  total_minor bigint NOT NULL,
  tax_minor bigint,
  tax_rate_ppm integer NOT NULL,
  tax_country text,
  tax_treatment text NOT NULL,
  CONSTRAINT imported_documents_tax_treatment_known CHECK (tax_treatment IN ('standard', 'reduced', 'zero_rated', 'exempt', 'reverse_charge', 'out_of_scope'))
);

CREATE TABLE imported_refunds (
  id text PRIMARY KEY NOT NULL,
  sale_id text NOT NULL,
  idempotency_key text NOT NULL,
  transfer_id text,
  seller_id text,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  state text NOT NULL,
  attempted_at timestamp (3) with time zone,
  provider_id text,
  failure_message text,
  created_at timestamp (3) with time zone NOT NULL,
  CONSTRAINT imported_refunds_provider_id_unique UNIQUE(provider_id),
  CONSTRAINT imported_refunds_one_per_key UNIQUE NULLS NOT DISTINCT(sale_id,idempotency_key,transfer_id),
  CONSTRAINT imported_refunds_state_known CHECK (state IN ('requested', 'succeeded', 'refused', 'abandoned')),
  CONSTRAINT imported_refunds_amount_positive CHECK (amount_minor > 0)
);

CREATE TABLE imported_supplies (
  transaction_id bigint PRIMARY KEY NOT NULL,
  payment_intent_id text,
  currency currency_code NOT NULL,
  net_minor bigint NOT NULL,
  tax_minor bigint NOT NULL,
  unknown_minor bigint NOT NULL,
  sold_at timestamp (3) with time zone NOT NULL
);

CREATE TABLE imported_transactions (
  id text PRIMARY KEY NOT NULL,
  type text NOT NULL,
  kind text NOT NULL,
  object_id text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  fee_minor bigint NOT NULL,
  object_currency currency_code NOT NULL,
  object_amount_minor bigint NOT NULL,
  occurred_at timestamp (3) with time zone NOT NULL,
  position bigint NOT NULL,
  sale_id text,
  transfer_group text,
  group_charges smallint DEFAULT 0 NOT NULL,
  stripe_account_id text,
  payment_intent_id text,
  stripe_customer_id text,
  refund_id text,
  dispute_state text,
  is_destination_charge boolean DEFAULT false NOT NULL,
  asked_by text,
  skipped boolean DEFAULT false NOT NULL,
  state text DEFAULT 'read' NOT NULL,
  account text,
  tax_minor bigint,
  seller_id text,
  corrections integer DEFAULT 0 NOT NULL,
  CONSTRAINT imported_transactions_kind_known CHECK (kind IN ('charge', 'uncaptured', 'refund', 'dispute', 'transfer', 'reversal', 'application_fee', 'fee_refund', 'stripe_fee', 'bank', 'reserve', 'adjustment', 'unknown')),
  CONSTRAINT imported_transactions_dispute_state_known CHECK (dispute_state IN ('inquiry', 'open', 'won', 'lost', 'closed')),
  CONSTRAINT imported_transactions_state_known CHECK (state IN ('read', 'changed', 'booked')),
  CONSTRAINT imported_transactions_account_known CHECK (account IN ('sales', 'commission', 'dispute_losses', 'unmatched_transfers'))
);

CREATE TABLE leaks (
  id text PRIMARY KEY NOT NULL,
  kind text NOT NULL,
  sale_id text NOT NULL,
  stripe_ids jsonb NOT NULL,
  seller_id text,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  debt_minor bigint DEFAULT 0 NOT NULL,
  debtor_id text,
  charged_at timestamp (3) with time zone,
  occurred_at timestamp (3) with time zone NOT NULL,
  CONSTRAINT leaks_kind_known CHECK (kind IN ('refund_not_reversed', 'dispute_not_reversed', 'transferred_twice', 'over_transferred', 'commission_below_fee', 'transfer_without_sale')),
  CONSTRAINT leaks_debt_within_amount CHECK (amount_minor > 0 AND debt_minor BETWEEN 0 AND amount_minor)
);

CREATE TABLE stripe_import (
  only_row boolean PRIMARY KEY DEFAULT true NOT NULL,
  since timestamp (3) with time zone NOT NULL,
  opened_since timestamp (3) with time zone,
  read_through timestamp (3) with time zone,
  taxes_through bigint DEFAULT 0 NOT NULL,
  known_difference text,
  started_at timestamp (3) with time zone NOT NULL,
  CONSTRAINT stripe_import_one_row CHECK (only_row)
);

ALTER TABLE installation ADD COLUMN read_only boolean DEFAULT false NOT NULL;
ALTER TABLE sellers ADD COLUMN imported boolean DEFAULT false NOT NULL;
ALTER TABLE imported_refunds ADD CONSTRAINT imported_refunds_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE leaks ADD CONSTRAINT leaks_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE leaks ADD CONSTRAINT leaks_debtor_id_sellers_id_fk FOREIGN KEY (debtor_id) REFERENCES sellers(id);
CREATE INDEX imported_documents_by_id ON imported_documents (id);
CREATE INDEX imported_refunds_unfinished ON imported_refunds (sale_id) WHERE state = 'requested';
CREATE INDEX imported_transactions_by_sale ON imported_transactions (sale_id) WHERE sale_id IS NOT NULL;
CREATE INDEX imported_transactions_to_book ON imported_transactions (occurred_at,position) WHERE state <> 'booked';
CREATE INDEX imported_transactions_charges ON imported_transactions (occurred_at,id) WHERE kind = 'charge';
CREATE INDEX imported_transactions_by_group ON imported_transactions (transfer_group,kind) WHERE transfer_group IS NOT NULL;
CREATE INDEX imported_transactions_by_payment_intent ON imported_transactions (payment_intent_id) WHERE payment_intent_id IS NOT NULL;
CREATE INDEX imported_transactions_by_customer ON imported_transactions (stripe_customer_id) WHERE stripe_customer_id IS NOT NULL;
CREATE INDEX imported_transactions_open_disputes ON imported_transactions (object_id) WHERE dispute_state = 'open';
CREATE INDEX leaks_by_sale ON leaks (sale_id);
CREATE INDEX leaks_by_time ON leaks (occurred_at,id);

CREATE TRIGGER imported_supplies_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON imported_supplies
  EXECUTE FUNCTION refuse_change();

-- A seller that the import made gives its account up to the shop's own seller.
CREATE OR REPLACE TRIGGER sellers_account_fixed BEFORE UPDATE OF stripe_account_id ON sellers
  FOR EACH ROW WHEN (OLD.stripe_account_id IS NOT NULL AND NOT OLD.imported AND NOT is_former_account(OLD.stripe_account_id, OLD.id))
  EXECUTE FUNCTION refuse_change();

-- Closed sets.
ALTER TABLE audit_records
  DROP CONSTRAINT audit_records_action_known,
  ADD CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set', 'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested', 'seller.adjusted', 'seller.paid_outside', 'seller.debt_written_off', 'seller.account_replaced', 'restore.resumed', 'manual_payment.corrected', 'guest.exported', 'subscription.cancelled', 'subscription.resumed', 'import.started', 'writes.enabled', 'leak.charged', 'imported_sale.refunded'));
ALTER TABLE balance_transactions
  DROP CONSTRAINT balance_transactions_booked_to_known,
  ADD CONSTRAINT balance_transactions_booked_to_known CHECK (booked_to IN ('suspense', 'bank', 'stripe_fees', 'fx', 'sales', 'dispute_losses', 'adjustments', 'opening_balance', 'stripe_reserve', 'imported'));
ALTER TABLE ledger_accounts
  DROP CONSTRAINT ledger_accounts_type_known,
  ADD CONSTRAINT ledger_accounts_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense', 'stripe_reserve', 'unmatched_transfers'));
ALTER TABLE ledger_day_totals
  DROP CONSTRAINT ledger_day_totals_type_known,
  ADD CONSTRAINT ledger_day_totals_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense', 'stripe_reserve', 'unmatched_transfers'));
ALTER TABLE ledger_totals
  DROP CONSTRAINT ledger_totals_type_known,
  ADD CONSTRAINT ledger_totals_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense', 'stripe_reserve', 'unmatched_transfers'));
ALTER TABLE ledger_transactions
  DROP CONSTRAINT ledger_transactions_type_known,
  ADD CONSTRAINT ledger_transactions_type_known CHECK (type IN ('sale', 'unapplied_payment', 'refund_granted', 'refund_sent', 'refund_credited', 'refund_failed', 'chargeback', 'chargeback_reversed', 'wallet_adjustment', 'credit_expiry', 'debt_repayment', 'opening_balance', 'stripe_movement', 'classification', 'write_off', 'transfer', 'transfer_reversal', 'application_fee', 'application_fee_refund', 'invoice_credit', 'code_claimed', 'referral_reward', 'referral_taken_back', 'seller_adjustment', 'seller_paid_outside', 'seller_write_off', 'payment_correction', 'imported_sale', 'imported_fee', 'imported_refund', 'imported_dispute', 'imported_other', 'imported_correction'));
