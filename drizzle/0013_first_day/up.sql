ALTER TABLE notices
  DROP CONSTRAINT notices_kind_known,
  ADD CONSTRAINT notices_kind_known CHECK (kind IN ('unapplied_payment', 'event_dead_lettered', 'event_stalled', 'payment_unreadable', 'delivery_failed', 'fulfilment_unsent', 'refund_failed', 'refund_to_send', 'overpaid_buyer', 'buyer_owed', 'dispute_opened', 'fraud_warning', 'payout_failed', 'reconciliation_break', 'check_failed', 'payout_held', 'transfer_reversed', 'not_restored', 'cancellation_incomplete', 'duplicate_subscription', 'fulfilment_unknown', 'credit_unreachable', 'stripe_permission', 'balance_short'));

ALTER TABLE transfers ADD COLUMN attempted_at timestamp (3) with time zone;
-- Any of these may have reached Stripe.
UPDATE transfers SET attempted_at = created_at WHERE state = 'requested';
-- So may one that a core of the earlier release, left running by mistake, is yet to write.
ALTER TABLE transfers ALTER COLUMN attempted_at SET DEFAULT now();
