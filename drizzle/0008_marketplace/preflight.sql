CALL assert_tables(true, 'sellers', 'orders', 'refunds');
CALL assert_tables(false, 'seller_payout_accounts', 'seller_earnings', 'transfers', 'seller_bank_payouts',
  'fee_schedules', 'ticketed_events', 'ticket_types', 'tickets', 'cancellation_results');
