-- additive
CREATE TABLE invoicing (
  only_row boolean PRIMARY KEY DEFAULT true,
  terms jsonb NOT NULL,
  CONSTRAINT invoicing_one_row CHECK (only_row)
);

CREATE TABLE invoice_queue (
  id text PRIMARY KEY,
  issuer text NOT NULL,
  order_id text NOT NULL,
  due_at timestamptz(3) NOT NULL,
  CONSTRAINT invoice_queue_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders (id)
);
CREATE INDEX invoice_queue_due ON invoice_queue (due_at);
CREATE INDEX invoice_queue_by_issuer ON invoice_queue (issuer, id);
CREATE INDEX invoice_queue_by_order ON invoice_queue (order_id);

CREATE TABLE invoices (
  id text PRIMARY KEY,
  issuer text NOT NULL,
  sequence integer NOT NULL,
  previous integer GENERATED ALWAYS AS (NULLIF(sequence - 1, 0)) STORED,
  number text NOT NULL,
  type text NOT NULL,
  subject text NOT NULL,
  seller_id text,
  order_id text,
  transaction_id bigint,
  month date,
  month_ends_at timestamptz(3),
  document json NOT NULL,
  issued_at timestamptz(3) NOT NULL,
  CONSTRAINT invoices_one_per_number UNIQUE (issuer, sequence),
  CONSTRAINT invoices_one_per_transaction UNIQUE (transaction_id, issuer),
  CONSTRAINT invoices_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers (id),
  CONSTRAINT invoices_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders (id),
  CONSTRAINT invoices_no_gap FOREIGN KEY (issuer, previous) REFERENCES invoices (issuer, sequence),
  CONSTRAINT invoices_type_known CHECK (type IN ('invoice', 'credit_note')),
  CONSTRAINT invoices_subject_known CHECK (subject IN ('sale', 'commission')),
  CONSTRAINT invoices_numbered_from_one CHECK (sequence >= 1),
  CONSTRAINT invoices_subject_named CHECK (CASE subject WHEN 'sale' THEN num_nulls(order_id, transaction_id) ELSE num_nulls(seller_id, month, month_ends_at) END = 0)
);
CREATE INDEX invoices_by_order ON invoices (order_id);
CREATE INDEX invoices_by_seller ON invoices (seller_id, id);
CREATE INDEX invoices_by_number ON invoices (number);
CREATE INDEX invoices_by_time ON invoices (issued_at);
CREATE TRIGGER invoices_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON invoices
  EXECUTE FUNCTION refuse_change();

CREATE TABLE commission_lines (
  id text NOT NULL,
  invoice_id text NOT NULL,
  currency currency_code NOT NULL,
  tax_rate_ppm integer NOT NULL,
  tax_country text NOT NULL,
  tax_treatment text NOT NULL,
  total_minor bigint NOT NULL,
  tax_minor bigint NOT NULL,
  rounding_minor bigint NOT NULL,
  CONSTRAINT commission_lines_pkey PRIMARY KEY (id),
  CONSTRAINT commission_lines_invoice_id_invoices_id_fk FOREIGN KEY (invoice_id) REFERENCES invoices (id),
  CONSTRAINT commission_lines_tax_treatment_known CHECK (tax_treatment IN ('standard', 'reduced', 'zero_rated', 'exempt', 'reverse_charge', 'out_of_scope'))
);
CREATE INDEX commission_lines_by_invoice ON commission_lines (invoice_id);
CREATE TRIGGER commission_lines_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON commission_lines
  EXECUTE FUNCTION refuse_change();

CREATE TABLE revenue_schedules (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  source_id text NOT NULL,
  position integer NOT NULL,
  follows_id text,
  currency currency_code NOT NULL,
  revenue_minor bigint NOT NULL,
  share_ppb integer NOT NULL,
  starts_at timestamptz(3) NOT NULL,
  ends_at timestamptz(3) NOT NULL,
  effective_at timestamptz(3) NOT NULL,
  booked_at timestamptz(3),
  CONSTRAINT revenue_schedules_share_range CHECK (share_ppb BETWEEN 0 AND 1000000000)
);
CREATE INDEX revenue_schedules_by_source ON revenue_schedules (source_id);
CREATE INDEX revenue_schedules_by_followed ON revenue_schedules (follows_id);
CREATE INDEX revenue_schedules_by_end ON revenue_schedules (ends_at);
CREATE INDEX revenue_schedules_unbooked ON revenue_schedules (effective_at) WHERE booked_at IS NULL;

CREATE TABLE exchange_rates (
  currency currency_code NOT NULL,
  reporting_currency currency_code NOT NULL,
  day date NOT NULL,
  rate text NOT NULL,
  exponent_shift smallint NOT NULL,
  CONSTRAINT exchange_rates_pkey PRIMARY KEY (reporting_currency, currency, day),
  CONSTRAINT exchange_rates_positive CHECK (rate::numeric > 0)
);

ALTER TABLE customers
  ADD COLUMN billing_details jsonb;
ALTER TABLE line_reversals
  ADD COLUMN tax_amounts jsonb;
CREATE INDEX line_reversals_by_reference ON line_reversals (reference_id);
ALTER TABLE order_lines
  ADD COLUMN seller_discount_minor bigint NOT NULL DEFAULT 0,
  ADD COLUMN tax_amounts jsonb,
  ADD COLUMN fee_tax_treatment text,
  ADD CONSTRAINT order_lines_fee_tax_treatment_known CHECK (fee_tax_treatment IN ('standard', 'reduced', 'zero_rated', 'exempt', 'reverse_charge', 'out_of_scope')),
  ADD CONSTRAINT order_lines_seller_discount_within_discount CHECK (seller_discount_minor BETWEEN 0 AND discount_minor),
  DROP CONSTRAINT order_lines_tax_leg_follows_liability,
  ADD CONSTRAINT order_lines_tax_leg_follows_liability CHECK (tax_leg_minor = CASE tax_liable WHEN 'platform' THEN tax_minor ELSE 0 END OR (fee_tax_rate_ppm IS NOT NULL AND (tax_liable = 'seller' OR tax_leg_minor > tax_minor)));
CREATE INDEX order_lines_by_seller ON order_lines (seller_id, order_id) WHERE seller_id IS NOT NULL;
ALTER TABLE orders
  ADD COLUMN buyer_name text,
  ADD COLUMN buyer_address jsonb,
  ADD COLUMN invoiced boolean NOT NULL DEFAULT false;
ALTER TABLE promotions
  ADD COLUMN seller_id text,
  ADD CONSTRAINT promotions_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers (id);
ALTER TABLE sellers
  ADD COLUMN shipping_commission_ppm integer NOT NULL DEFAULT 0,
  ADD COLUMN legal_details jsonb,
  ADD COLUMN commission_tax jsonb,
  ADD CONSTRAINT sellers_shipping_commission_range CHECK (shipping_commission_ppm BETWEEN 0 AND 1000000);
ALTER TABLE stripe_invoices
  ADD COLUMN credited_order_id text,
  ADD CONSTRAINT stripe_invoices_credited_order_id_orders_id_fk FOREIGN KEY (credited_order_id) REFERENCES orders (id);
CREATE INDEX stripe_invoices_by_credited_order ON stripe_invoices (credited_order_id) WHERE credited_order_id IS NOT NULL;

-- Closed sets.
ALTER TABLE api_keys
  DROP CONSTRAINT api_keys_scopes_known,
  ADD CONSTRAINT api_keys_scopes_known CHECK (cardinality(scopes) > 0 AND scopes <@ ARRAY['all', 'catalog:read', 'catalog:write', 'customers:read', 'customers:write', 'sellers:read', 'sellers:write', 'payouts:read', 'payouts:write', 'tickets:read', 'tickets:write', 'subscriptions:read', 'subscriptions:write', 'settings:read', 'settings:write', 'promotions:read', 'promotions:write', 'orders:read', 'orders:write', 'refunds:read', 'refunds:write', 'wallets:read', 'wallets:write', 'manual_payments:read', 'manual_payments:write', 'ledger:read', 'books:read', 'books:write', 'events:read', 'events:write', 'webhooks:read', 'webhooks:write', 'notices:read', 'notices:write', 'audit:read', 'metrics:read', 'edge', 'privacy:read', 'privacy:write', 'invoices:read']);
ALTER TABLE audit_records
  DROP CONSTRAINT audit_records_action_known,
  ADD CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set', 'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested', 'seller.adjusted', 'seller.paid_outside', 'seller.debt_written_off', 'seller.account_replaced', 'restore.resumed', 'manual_payment.corrected', 'guest.exported', 'subscription.cancelled', 'subscription.resumed', 'import.started', 'writes.enabled', 'leak.charged', 'imported_sale.refunded', 'invoicing.configured', 'exchange_rate.set', 'manual_entry.posted'));
ALTER TABLE ledger_accounts
  DROP CONSTRAINT ledger_accounts_type_known,
  ADD CONSTRAINT ledger_accounts_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense', 'stripe_reserve', 'unmatched_transfers', 'deferred_revenue', 'tax_paid', 'accruals'));
ALTER TABLE ledger_day_totals
  DROP CONSTRAINT ledger_day_totals_type_known,
  ADD CONSTRAINT ledger_day_totals_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense', 'stripe_reserve', 'unmatched_transfers', 'deferred_revenue', 'tax_paid', 'accruals'));
ALTER TABLE ledger_totals
  DROP CONSTRAINT ledger_totals_type_known,
  ADD CONSTRAINT ledger_totals_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense', 'stripe_reserve', 'unmatched_transfers', 'deferred_revenue', 'tax_paid', 'accruals'));
ALTER TABLE ledger_transactions
  DROP CONSTRAINT ledger_transactions_type_known,
  ADD CONSTRAINT ledger_transactions_type_known CHECK (type IN ('sale', 'unapplied_payment', 'refund_granted', 'refund_sent', 'refund_credited', 'refund_failed', 'chargeback', 'chargeback_reversed', 'wallet_adjustment', 'credit_expiry', 'debt_repayment', 'opening_balance', 'stripe_movement', 'classification', 'write_off', 'transfer', 'transfer_reversal', 'application_fee', 'application_fee_refund', 'invoice_credit', 'code_claimed', 'referral_reward', 'referral_taken_back', 'seller_adjustment', 'seller_paid_outside', 'seller_write_off', 'payment_correction', 'imported_sale', 'imported_fee', 'imported_refund', 'imported_dispute', 'imported_other', 'imported_correction', 'tax_rounding', 'revenue_deferral', 'manual_entry')),
  DROP CONSTRAINT ledger_transactions_reference_type_known,
  ADD CONSTRAINT ledger_transactions_reference_type_known CHECK (reference_type IN ('order', 'payment', 'refund', 'wallet', 'balance_transaction', 'stripe_account', 'write_off', 'transfer', 'earning', 'invoice', 'code', 'seller_adjustment', 'correction', 'deferral', 'manual_entry'));
ALTER TABLE notices
  DROP CONSTRAINT notices_kind_known,
  ADD CONSTRAINT notices_kind_known CHECK (kind IN ('unapplied_payment', 'event_dead_lettered', 'event_stalled', 'payment_unreadable', 'delivery_failed', 'fulfilment_unsent', 'refund_failed', 'refund_to_send', 'overpaid_buyer', 'buyer_owed', 'dispute_opened', 'fraud_warning', 'payout_failed', 'reconciliation_break', 'check_failed', 'payout_held', 'transfer_reversed', 'not_restored', 'cancellation_incomplete', 'duplicate_subscription', 'fulfilment_unknown', 'credit_unreachable', 'stripe_permission', 'balance_short', 'database_behind', 'suspense', 'payment_short', 'stripe_customer_deleted', 'stripe_credit_spent', 'legal_details_missing'));
ALTER TABLE order_lines
  DROP CONSTRAINT order_lines_kind_known,
  ADD CONSTRAINT order_lines_kind_known CHECK (kind IN ('product', 'top_up', 'credit_pack', 'ticket', 'plan', 'plan_add_on', 'invoice', 'gift', 'shipping'));
ALTER TABLE products
  DROP CONSTRAINT products_kind_known,
  ADD CONSTRAINT products_kind_known CHECK (kind IN ('product', 'credit_pack', 'ticket', 'plan', 'plan_add_on', 'shipping'));
ALTER TABLE webhook_endpoints
  DROP CONSTRAINT webhook_endpoints_event_types_known,
  ADD CONSTRAINT webhook_endpoints_event_types_known CHECK (event_types <@ ARRAY['order.processing', 'order.paid', 'order.failed', 'order.expired', 'order.cancelled', 'payment.unapplied', 'notice.raised', 'refund.created', 'refund.succeeded', 'refund.failed', 'dispute.opened', 'dispute.updated', 'seller.ready', 'seller.restricted', 'transfer.sent', 'transfer.reversed', 'bank_payout.paid', 'bank_payout.failed', 'ticket.checked_in', 'ticket.voided', 'ticket.restored', 'entitlement.updated', 'renewal.failed', 'stripe.forwarded', 'invoice.issued']);
ALTER TABLE webhook_events
  DROP CONSTRAINT webhook_events_type_known,
  ADD CONSTRAINT webhook_events_type_known CHECK (type IN ('order.processing', 'order.paid', 'order.failed', 'order.expired', 'order.cancelled', 'payment.unapplied', 'notice.raised', 'refund.created', 'refund.succeeded', 'refund.failed', 'dispute.opened', 'dispute.updated', 'seller.ready', 'seller.restricted', 'transfer.sent', 'transfer.reversed', 'bank_payout.paid', 'bank_payout.failed', 'ticket.checked_in', 'ticket.voided', 'ticket.restored', 'entitlement.updated', 'renewal.failed', 'stripe.forwarded', 'invoice.issued'));
