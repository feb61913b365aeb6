CALL assert_tables(true, 'payments', 'refunds', 'line_reversals', 'wallet_credits');
CALL assert_tables(false, 'payment_corrections', 'seized_credits');
