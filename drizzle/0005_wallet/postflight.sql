CALL assert_tables(true, 'wallet_credits', 'wallet_draws', 'wallet_adjustments', 'top_up_limits');
CALL assert_triggers('wallet_adjustments_append_only', 'wallet_credits_terms_fixed', 'wallet_draws_spent_for_good',
  'wallet_credits_match_ledger', 'ledger_balances_match_credits');
