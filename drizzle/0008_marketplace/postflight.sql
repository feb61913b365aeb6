CALL assert_tables(true, 'seller_payout_accounts', 'seller_earnings', 'transfers', 'seller_bank_payouts',
  'fee_schedules', 'ticketed_events', 'ticket_types', 'tickets', 'cancellation_results');
CALL assert_triggers('sellers_account_fixed', 'seller_earnings_kept', 'transfers_kept', 'transfers_booked_for_good',
  'tickets_checked_in_once');
