CALL assert_tables(false, 'ledger_accounts', 'ledger_transactions', 'ledger_entries');
