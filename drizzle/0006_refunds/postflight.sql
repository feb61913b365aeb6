CALL assert_tables(true, 'refunds', 'line_reversals', 'disputes', 'dispute_movements', 'fraud_warnings');
CALL assert_triggers('line_reversals_append_only', 'dispute_movements_append_only', 'refunds_amounts_fixed',
  'refunds_failed_for_good', 'disputes_kept');
