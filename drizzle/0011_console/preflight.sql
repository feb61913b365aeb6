CALL assert_tables(false, 'operators', 'console_tokens', 'last_check');
