CALL assert_tables(true, 'stripe_customer_requests', 'invoice_credits', 'credit_withdrawals');
CALL assert_triggers('invoice_credits_append_only', 'credit_withdrawals_terms_fixed');
DO $$ BEGIN
  IF EXISTS (
    SELECT FROM invoice_credits JOIN orders ON id = order_id GROUP BY id HAVING sum(amount_minor) > paid_minor
  ) THEN
    RAISE EXCEPTION 'an order is credited with more than was paid for it';
  END IF;
END $$;
