CALL assert_tables(true, 'import_ranges', 'imported_documents', 'imported_refunds', 'imported_supplies', 'imported_transactions', 'leaks', 'stripe_import');
CALL assert_triggers('sellers_account_fixed', 'imported_supplies_append_only');
