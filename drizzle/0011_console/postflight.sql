CALL assert_tables(true, 'operators', 'console_tokens', 'last_check');
CALL assert_triggers('operators_name_fixed');
