CALL assert_tables(true, 'sellers', 'products', 'orders', 'order_lines', 'checkouts', 'carts');
