CALL assert_tables(true, 'ticketed_events');
