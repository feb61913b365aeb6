CALL assert_tables(true, 'customers', 'sellers', 'webhook_events');
CALL assert_tables(false, 'products', 'orders', 'checkouts', 'payment_intents', 'payments');
