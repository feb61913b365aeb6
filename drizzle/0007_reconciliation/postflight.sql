CALL assert_tables(true, 'balance_transactions', 'stripe_payouts', 'reconciliations');
CALL assert_triggers('balance_transactions_facts_fixed');
