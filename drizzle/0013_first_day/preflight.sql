CALL assert_tables(true, 'notices', 'transfers');
