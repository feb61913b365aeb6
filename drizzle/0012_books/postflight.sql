CALL assert_triggers(
  'ledger_closes_append_only', 'ledger_closes_go_forward', 'ledger_open_period_by_trigger_only',
  'ledger_transactions_land_in_open_period', 'ledger_transactions_await_seal', 'ledger_queue_filled_by_trigger_only',
  'ledger_seals_append_only'
);
