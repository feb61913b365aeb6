CALL assert_tables(true, 'orders', 'payments');
CALL assert_tables(false, 'refunds', 'line_reversals', 'disputes', 'dispute_movements', 'fraud_warnings');
