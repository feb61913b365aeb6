CALL assert_tables(true, 'orders', 'order_lines', 'line_reversals', 'sellers', 'promotions', 'stripe_invoices');
CALL assert_tables(false, 'invoicing', 'invoice_queue', 'invoices', 'commission_lines', 'revenue_schedules', 'exchange_rates');
