CALL assert_tables(true, 'ledger_transactions');
CALL assert_tables(false, 'balance_transactions', 'stripe_payouts', 'reconciliations');
