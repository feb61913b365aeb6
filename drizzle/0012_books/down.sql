CALL assert_empty('ledger_closes', 'ledger_seals');

DROP FUNCTION ledger_closes_start_period, ledger_transactions_find_period, ledger_transactions_enqueue CASCADE;
DROP TABLE ledger_closes, ledger_open_period, ledger_queue, ledger_seals, ledger_checkpoints, ledger_totals,
  ledger_day_totals, ledger_open_clearing;
