CALL assert_tables(true, 'customers', 'stripe_invoices', 'notices', 'audit_records');
CALL assert_tables(false, 'stripe_customer_requests', 'invoice_credits', 'credit_withdrawals');
