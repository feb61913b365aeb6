CALL assert_empty('refunds', 'line_reversals', 'disputes', 'dispute_movements', 'fraud_warnings');

DROP TABLE refunds, line_reversals, disputes, dispute_movements, fraud_warnings CASCADE;
