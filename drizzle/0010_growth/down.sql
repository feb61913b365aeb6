CALL assert_empty('promotion_uses', 'carts', 'codes', 'referrals');

DROP TABLE promotions, promotion_codes, promotion_uses, carts, code_batches, codes, code_guesses, referral_rewards,
  referral_codes, referrals CASCADE;
