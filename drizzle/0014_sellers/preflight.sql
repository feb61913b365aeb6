CALL assert_tables(true, 'sellers', 'seller_earnings', 'maintenance');
CALL assert_tables(false, 'seller_adjustments', 'seller_former_accounts', 'lost_objects', 'restore_watch');
