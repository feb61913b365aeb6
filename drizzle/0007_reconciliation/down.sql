CALL assert_empty('balance_transactions', 'stripe_payouts');

DROP TABLE balance_transactions, stripe_payouts, reconciliations CASCADE;
