CALL assert_tables(true, 'orders', 'ledger_balances');
CALL assert_tables(false, 'wallet_credits', 'wallet_draws', 'wallet_adjustments', 'top_up_limits');
