CALL assert_empty('seller_payout_accounts', 'seller_earnings', 'ticketed_events');

DROP TABLE seller_payout_accounts, seller_earnings, transfers, seller_bank_payouts, fee_schedules, ticketed_events,
  ticket_types, tickets, cancellation_results CASCADE;

DROP TRIGGER sellers_account_fixed ON sellers;
