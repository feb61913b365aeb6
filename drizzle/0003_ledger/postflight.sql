CALL assert_triggers(
  'ledger_accounts_append_only', 'ledger_transactions_append_only', 'ledger_entries_append_only',
  'ledger_entries_fit_header', 'ledger_transactions_whole', 'ledger_entries_move_balances'
);
