-- The earlier release looks for a transfer around its created_at.
UPDATE transfers SET created_at = attempted_at WHERE state = 'requested' AND attempted_at IS NOT NULL;
ALTER TABLE transfers DROP COLUMN attempted_at;

DELETE FROM notices WHERE kind IN ('stripe_permission', 'balance_short');
ALTER TABLE notices
  DROP CONSTRAINT notices_kind_known,
  ADD CONSTRAINT notices_kind_known CHECK (kind IN ('unapplied_payment', 'event_dead_lettered', 'event_stalled', 'payment_unreadable', 'delivery_failed', 'fulfilment_unsent', 'refund_failed', 'refund_to_send', 'overpaid_buyer', 'buyer_owed', 'dispute_opened', 'fraud_warning', 'payout_failed', 'reconciliation_break', 'check_failed', 'payout_held', 'transfer_reversed', 'not_restored', 'cancellation_incomplete', 'duplicate_subscription', 'fulfilment_unknown', 'credit_unreachable'));
