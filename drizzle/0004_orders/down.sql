CALL assert_empty('orders', 'checkouts', 'products');

DROP TABLE fulfilment_reports, manual_decisions, payments, payment_events, payment_intents, stock_holds, product_stock, fulfilments, consents, checkouts,
  order_transitions, order_lines, orders, product_tax_rates, product_prices, product_versions, products;
DROP FUNCTION orders_pass_gate, orders_check_lines;
