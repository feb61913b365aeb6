CALL assert_empty('wallet_credits', 'wallet_adjustments');

DROP TABLE wallet_credits, wallet_draws, wallet_adjustments, top_up_limits CASCADE;
DROP FUNCTION wallet_credits_check_ledger CASCADE;
