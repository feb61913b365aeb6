CALL assert_tables(true, 'ledger_transactions');
CALL assert_tables(false, 'ledger_closes', 'ledger_open_period', 'ledger_queue', 'ledger_seals', 'ledger_checkpoints',
  'ledger_totals', 'ledger_day_totals', 'ledger_open_clearing');
