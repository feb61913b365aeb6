CALL assert_empty('ledger_transactions');

DROP TABLE ledger_balances, ledger_entries, ledger_transactions, ledger_accounts;
DROP FUNCTION ledger_entries_keep_balances, ledger_entries_check_header, ledger_transactions_check_entries;
