CALL assert_tables(true, 'promotions', 'promotion_codes', 'promotion_uses', 'carts', 'code_batches', 'codes',
  'code_guesses', 'referral_rewards', 'referral_codes', 'referrals');
CALL assert_triggers('carts_closed_for_good', 'codes_claimed_for_good', 'referrals_first_stands');
