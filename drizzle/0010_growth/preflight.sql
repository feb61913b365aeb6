CALL assert_tables(true, 'customers', 'orders');
CALL assert_tables(false, 'promotions', 'promotion_codes', 'promotion_uses', 'carts', 'code_batches', 'codes',
  'code_guesses', 'referral_rewards', 'referral_codes', 'referrals');
