CALL assert_tables(true, 'audit_records', 'operators', 'console_tokens', 'orders', 'customers');
