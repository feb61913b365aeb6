CALL assert_tables(true, 'stripe_events');
CALL assert_tables(false, 'installation', 'api_keys', 'customers', 'sellers', 'webhook_events');
