CALL assert_empty('invoicing', 'invoices', 'revenue_schedules', 'exchange_rates');
DO $$ BEGIN
  IF EXISTS (SELECT FROM order_lines WHERE tax_amounts IS NOT NULL OR seller_discount_minor <> 0)
    OR EXISTS (SELECT FROM orders WHERE num_nonnulls(buyer_name, buyer_address) > 0)
    OR EXISTS (SELECT FROM sellers WHERE num_nonnulls(legal_details, commission_tax) > 0 OR shipping_commission_ppm <> 0)
    OR EXISTS (SELECT FROM customers WHERE billing_details IS NOT NULL)
    OR EXISTS (SELECT FROM promotions WHERE seller_id IS NOT NULL) THEN
    RAISE EXCEPTION 'exact tax, legal details or a seller''s discount would be forgotten';
  END IF;
END $$;

DROP TABLE commission_lines, exchange_rates, invoice_queue, invoices, invoicing, revenue_schedules;
ALTER TABLE customers
  DROP COLUMN billing_details;
DROP INDEX line_reversals_by_reference;
ALTER TABLE line_reversals
  DROP COLUMN tax_amounts;
DROP INDEX order_lines_by_seller;
ALTER TABLE order_lines
  DROP COLUMN seller_discount_minor,
  DROP COLUMN tax_amounts,
  DROP COLUMN fee_tax_treatment,
  DROP CONSTRAINT order_lines_tax_leg_follows_liability,
  ADD CONSTRAINT order_lines_tax_leg_follows_liability CHECK (tax_leg_minor = CASE tax_liable WHEN 'platform' THEN tax_minor ELSE 0 END OR (tax_liable = 'seller' AND fee_tax_rate_ppm IS NOT NULL));
ALTER TABLE orders
  DROP COLUMN buyer_name,
  DROP COLUMN buyer_address,
  DROP COLUMN invoiced;
ALTER TABLE promotions
  DROP COLUMN seller_id;
ALTER TABLE sellers
  DROP COLUMN shipping_commission_ppm,
  DROP COLUMN legal_details,
  DROP COLUMN commission_tax;
DROP INDEX stripe_invoices_by_credited_order;
ALTER TABLE stripe_invoices
  DROP COLUMN credited_order_id;

-- Closed sets.
ALTER TABLE api_keys
  DROP CONSTRAINT api_keys_scopes_known,
  ADD CONSTRAINT api_keys_scopes_known CHECK (cardinality(scopes) > 0 AND scopes <@ ARRAY['all', 'catalog:read', 'catalog:write', 'customers:read', 'customers:write', 'sellers:read', 'sellers:write', 'payouts:read', 'payouts:write', 'tickets:read', 'tickets:write', 'subscriptions:read', 'subscriptions:write', 'settings:read', 'settings:write', 'promotions:read', 'promotions:write', 'orders:read', 'orders:write', 'refunds:read', 'refunds:write', 'wallets:read', 'wallets:write', 'manual_payments:read', 'manual_payments:write', 'ledger:read', 'books:read', 'books:write', 'events:read', 'events:write', 'webhooks:read', 'webhooks:write', 'notices:read', 'notices:write', 'audit:read', 'metrics:read', 'edge', 'privacy:read', 'privacy:write']);
ALTER TABLE audit_records
  DROP CONSTRAINT audit_records_action_known,
  ADD CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set', 'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested', 'seller.adjusted', 'seller.paid_outside', 'seller.debt_written_off', 'seller.account_replaced', 'restore.resumed', 'manual_payment.corrected', 'guest.exported', 'subscription.cancelled', 'subscription.resumed', 'import.started', 'writes.enabled', 'leak.charged', 'imported_sale.refunded'));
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
  ADD CONSTRAINT ledger_transactions_type_known CHECK (type IN ('sale', 'unapplied_payment', 'refund_granted', 'refund_sent', 'refund_credited', 'refund_failed', 'chargeback', 'chargeback_reversed', 'wallet_adjustment', 'credit_expiry', 'debt_repayment', 'opening_balance', 'stripe_movement', 'classification', 'write_off', 'transfer', 'transfer_reversal', 'application_fee', 'application_fee_refund', 'invoice_credit', 'code_claimed', 'referral_reward', 'referral_taken_back', 'seller_adjustment', 'seller_paid_outside', 'seller_write_off', 'payment_correction', 'imported_sale', 'imported_fee', 'imported_refund', 'imported_dispute', 'imported_other', 'imported_correction')),
  DROP CONSTRAINT ledger_transactions_reference_type_known,
  ADD CONSTRAINT ledger_transactions_reference_type_known CHECK (reference_type IN ('order', 'payment', 'refund', 'wallet', 'balance_transaction', 'stripe_account', 'write_off', 'transfer', 'earning', 'invoice', 'code', 'seller_adjustment', 'correction'));
ALTER TABLE notices
  DROP CONSTRAINT notices_kind_known,
  ADD CONSTRAINT notices_kind_known CHECK (kind IN ('unapplied_payment', 'event_dead_lettered', 'event_stalled', 'payment_unreadable', 'delivery_failed', 'fulfilment_unsent', 'refund_failed', 'refund_to_send', 'overpaid_buyer', 'buyer_owed', 'dispute_opened', 'fraud_warning', 'payout_failed', 'reconciliation_break', 'check_failed', 'payout_held', 'transfer_reversed', 'not_restored', 'cancellation_incomplete', 'duplicate_subscription', 'fulfilment_unknown', 'credit_unreachable', 'stripe_permission', 'balance_short', 'database_behind', 'suspense', 'payment_short', 'stripe_customer_deleted', 'stripe_credit_spent'));
ALTER TABLE order_lines
  DROP CONSTRAINT order_lines_kind_known,
  ADD CONSTRAINT order_lines_kind_known CHECK (kind IN ('product', 'top_up', 'credit_pack', 'ticket', 'plan', 'plan_add_on', 'invoice', 'gift'));
ALTER TABLE products
  DROP CONSTRAINT products_kind_known,
  ADD CONSTRAINT products_kind_known CHECK (kind IN ('product', 'credit_pack', 'ticket', 'plan', 'plan_add_on'));
ALTER TABLE webhook_endpoints
  DROP CONSTRAINT webhook_endpoints_event_types_known,
  ADD CONSTRAINT webhook_endpoints_event_types_known CHECK (event_types <@ ARRAY['order.processing', 'order.paid', 'order.failed', 'order.expired', 'order.cancelled', 'payment.unapplied', 'notice.raised', 'refund.created', 'refund.succeeded', 'refund.failed', 'dispute.opened', 'dispute.updated', 'seller.ready', 'seller.restricted', 'transfer.sent', 'transfer.reversed', 'bank_payout.paid', 'bank_payout.failed', 'ticket.checked_in', 'ticket.voided', 'ticket.restored', 'entitlement.updated', 'renewal.failed', 'stripe.forwarded']);
ALTER TABLE webhook_events
  DROP CONSTRAINT webhook_events_type_known,
  ADD CONSTRAINT webhook_events_type_known CHECK (type IN ('order.processing', 'order.paid', 'order.failed', 'order.expired', 'order.cancelled', 'payment.unapplied', 'notice.raised', 'refund.created', 'refund.succeeded', 'refund.failed', 'dispute.opened', 'dispute.updated', 'seller.ready', 'seller.restricted', 'transfer.sent', 'transfer.reversed', 'bank_payout.paid', 'bank_payout.failed', 'ticket.checked_in', 'ticket.voided', 'ticket.restored', 'entitlement.updated', 'renewal.failed', 'stripe.forwarded'));
