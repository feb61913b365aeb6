CALL assert_tables(true, 'seller_adjustments', 'seller_former_accounts', 'lost_objects', 'restore_watch');
CALL assert_triggers('sellers_account_fixed', 'seller_adjustments_append_only');
