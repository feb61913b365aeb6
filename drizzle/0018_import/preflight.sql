CALL assert_tables(true, 'installation', 'sellers', 'balance_transactions');
CALL assert_tables(false, 'import_ranges', 'imported_documents', 'imported_refunds', 'imported_supplies', 'imported_transactions', 'leaks', 'stripe_import');
